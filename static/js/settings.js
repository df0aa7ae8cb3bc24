// Saves a setting without leaving the page. It applies at once, and is undone if saving fails.

import { closest, createAlert, find, findAll, get, targetOf } from "./dom.js";
import { loadText, store } from "./storage.js";

/** @typedef {HTMLButtonElement & {form: HTMLFormElement}} SettingButton */

const root = document.documentElement;
const NEEDS_RELOAD = ["deck", "language"];
const FOCUS_AFTER_RELOAD = "settings:resume";
// One request at a time, because each response rewrites the whole settings cookie.
let requests = Promise.resolve();
/** @type {Set<SettingButton>} */
const unsaved = new Set();
/** @type {Map<string, SettingButton | undefined>} */
const lastSaved = new Map();
/** @type {Set<SettingButton>} */
const submitNormally = new Set();

/** @type {(button: SettingButton) => SettingButton[]} */
const optionsOf = (button) => findAll(`button[name="${button.name}"]`, button.form);

/** @param {SettingButton} button */
function apply(button) {
  if (button.name in root.dataset) root.dataset[button.name] = button.value;
  if (button.hasAttribute("aria-pressed")) {
    for (const option of optionsOf(button)) option.ariaPressed = String(option === button);
  }
  document.dispatchEvent(new Event("settings:changed"));
}

/** @param {SettingButton} button */
async function save(button) {
  const { form, name } = button;
  const response = await fetch(form.action, {
    method: "POST",
    body: new FormData(form, button),
    redirect: "manual",
    signal: AbortSignal.timeout(10_000),
  }).catch(() => null);
  unsaved.delete(button);
  if (response?.type === "opaqueredirect") {
    lastSaved.set(name, button);
    return;
  }
  const previous = lastSaved.get(name);
  if (previous && ![...unsaved].some((other) => other.name === name)) apply(previous);
  // The browser is another player's by now, so trying again would fail too.
  if (response?.status === 409) location.reload();
  else if (form.dataset.failed)
    button.closest("fieldset")?.append(createAlert(form.dataset.failed));
}

/** @param {SettingButton} button */
async function choose(button) {
  const { form, name, value } = button;
  find(".notice", form)?.remove();
  if (!lastSaved.has(name)) {
    const current = optionsOf(button).find((option) => option.ariaPressed === "true");
    lastSaved.set(name, current);
  }
  apply(button);
  unsaved.add(button);
  requests = requests.then(() => save(button));
  await requests;
  if (!NEEDS_RELOAD.includes(name)) return;
  if (lastSaved.get(name) !== button) {
    // A form without an error message of its own is submitted normally, so the failure is seen.
    if (form.dataset.failed) return;
    submitNormally.add(button);
    form.requestSubmit(button);
    return;
  }
  while (unsaved.size) await requests;
  if (form.matches(".settings")) {
    store(FOCUS_AFTER_RELOAD, `.settings [name="${name}"][value="${value}"]`);
  }
  /** @type {HTMLInputElement} */
  const next = get("[name=next]", form);
  location.replace(next.value);
}

document.addEventListener("submit", (event) => {
  const button = /** @type {SettingButton} */ (event.submitter);
  if (!targetOf(event).matches(".settings, .language") || submitNormally.has(button)) return;
  event.preventDefault();
  choose(button);
});

// When the page closes, the settings that are still unsaved go in one request.
addEventListener("pagehide", () => {
  for (const form of new Set([...unsaved].map((button) => button.form))) {
    const body = new FormData(form);
    for (const button of unsaved) if (button.form === form) body.set(button.name, button.value);
    navigator.sendBeacon(form.action, body);
  }
});

/** @param {string} selector */
function reveal(selector) {
  const control = find(selector);
  /** @type {HTMLElement | null | undefined} */
  const drawer = control?.closest("[popover]");
  drawer?.showPopover();
  control?.scrollIntoView({ block: "center" });
  control?.focus();
}

document.addEventListener("click", (event) => {
  const id = closest(event, "[data-reveals]")?.dataset.reveals;
  if (!id) return;
  event.preventDefault();
  reveal(`#${id} [aria-pressed="true"]`);
});

const toFocus = loadText(FOCUS_AFTER_RELOAD);
if (toFocus) {
  store(FOCUS_AFTER_RELOAD, null);
  reveal(toFocus);
}
