// Turns push notifications on for this browser, or says why they cannot work. notifications.js
// loads it on a page that has the form of templates/notifications/_macros.html.

import { closest, findAll, get } from "./dom.js";

const TIMEOUT_MS = 15_000;

/** The state that says why this browser cannot subscribe, if it cannot. */
function findObstacle() {
  if (!isSecureContext) return "insecure";
  if (!(navigator.serviceWorker && "PushManager" in window && "Notification" in window)) {
    // An iPad says that it is a Mac.
    const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints;
    const isInstalled = matchMedia("(display-mode: standalone)").matches;
    return isApple && !isInstalled ? "iphone" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : null;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} state
 */
function show(form, state) {
  const hadFocus = form.contains(document.activeElement);
  for (const part of findAll("[data-state]", form)) part.hidden = part.dataset.state !== state;
  if (hadFocus) get(`[data-state="${state}"]`, form).focus();
}

/** @param {HTMLFormElement} form */
function siteKey(form) {
  const base64 = (form.dataset.key ?? "").replaceAll("-", "+").replaceAll("_", "/");
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * The browser's subscription, unless it was made with a key that the site no longer has.
 * @param {HTMLFormElement} form
 */
async function findSubscription(form) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.getSubscription();
  const key = subscription?.options.applicationServerKey;
  if (!key || new Uint8Array(key).join() === siteKey(form).join()) return subscription;
  await subscription.unsubscribe();
  return null;
}

/** @param {HTMLFormElement} form */
async function subscribe(form) {
  const { pushManager } = await navigator.serviceWorker.ready;
  return (
    (await findSubscription(form)) ??
    pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey(form) })
  );
}

/**
 * @param {HTMLFormElement} form
 * @param {string} url
 * @param {Record<string, string>} values
 */
function post(form, url, values = {}) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(values)) body.set(name, value);
  // With this header, an error comes as plain text.
  return fetch(url, { method: "POST", body, headers: { "HX-Request": "true" } });
}

/**
 * @param {HTMLFormElement} form
 * @param {PushSubscription} subscription
 */
function save(form, subscription) {
  const { endpoint = "", keys } = subscription.toJSON();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return post(form, form.action, { endpoint, zone, ...keys });
}

/**
 * Resolves to the state to show.
 * @param {HTMLFormElement} form
 */
async function turnOn(form) {
  const obstacle = findObstacle();
  if (obstacle) return obstacle;
  // Safari asks only during a tap, so nothing is awaited before this.
  const permission = await Notification.requestPermission();
  if (permission === "denied") post(form, form.dataset.decline ?? "").catch(() => {});
  if (permission !== "granted") return permission === "denied" ? "denied" : "off";
  /** @type {Response | null} */
  const response = await Promise.race([
    subscribe(form).then((subscription) => save(form, subscription)),
    new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, null)),
  ]).catch(() => null);
  if (response?.ok) return "on";
  const error = get("[data-error]", form);
  error.textContent = response?.status && response.status < 500 ? await response.text() : "";
  error.hidden = !error.textContent;
  return "failed";
}

/**
 * The server thinks that push is on. The browser may have dropped or changed its subscription.
 * @param {HTMLFormElement} form
 */
async function verify(form) {
  const subscription = Notification.permission === "granted" && (await findSubscription(form));
  if (subscription) await save(form, subscription);
  else show(form, "off");
}

/** @param {HTMLFormElement} form */
export function setUp(form) {
  const isSettingsPage = Boolean(form.closest("#this-device"));
  const isOn = !get('[data-state="on"]', form).hidden;
  const obstacle = findObstacle();
  // An offer explains an obstacle only after a tap.
  if (obstacle) show(form, isSettingsPage ? obstacle : "off");
  else if (isOn) verify(form).catch(() => {});

  // The settings page is loaded again to list this device, which must not lose what was chosen.
  let reload = () => location.replace(location.pathname);
  if (isSettingsPage) {
    /** @type {HTMLFormElement} */
    const choices = get("#choices");
    choices.addEventListener("change", () => {
      reload = () => choices.requestSubmit();
    });
  }

  form.addEventListener("click", async (event) => {
    if (!closest(event, "[data-turn-on]") || form.ariaBusy) return;
    form.ariaBusy = "true";
    const state = await turnOn(form);
    form.ariaBusy = null;
    if (state === "on" && isSettingsPage) reload();
    else show(form, state);
  });
  form.dataset.ready = "";
}
