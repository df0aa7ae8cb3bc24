// The player's notifications, on any page. A socket says when to fetch them: the table's socket
// if the page has one, or else one that is opened here.

import { find, findAll, get } from "./dom.js";
import { ReconnectingSocket } from "./socket.js";

const CHANGED_MESSAGE = "<!-- notices -->";
const region = get("#notifications");
const isPlayer = "listens" in region.dataset;
const seenIds = new Set();
let lastRequest = 0;
let expiryTimer = 0;

export async function refreshNotifications() {
  const request = ++lastRequest;
  const query = new URLSearchParams({ next: location.pathname });
  // The server does not push what a page in sight has shown.
  if (!document.hidden) query.set("seen", "1");
  const headers = { "HX-Request": "true" };
  const response = await fetch(`/notices/?${query}`, { headers }).catch(() => null);
  const html = response?.ok ? await response.text() : null;
  if (html === null || request !== lastRequest) return;
  htmx.swap(region, html, { swapStyle: "innerHTML", settleDelay: 0 });
}

/** @param {string} message */
export function handleSocketMessage(message) {
  if (message !== CHANGED_MESSAGE) return;
  refreshNotifications();
  document.dispatchEvent(new Event("notifications:changed"));
}

const notifications = () => findAll(":scope > *", region);

region.addEventListener("htmx:afterSwap", () => {
  const secondsLeft = notifications().map((each) => Number(each.dataset.seconds));
  clearTimeout(expiryTimer);
  if (secondsLeft.length) {
    expiryTimer = setTimeout(refreshNotifications, 1000 * (1 + Math.min(...secondsLeft)));
  }
  // The home page shows some at its top. One that has ended keeps its space, so that nothing moves.
  for (const inPage of findAll("main .notification")) {
    const duplicate = find(`[data-key="${inPage.dataset.key}"]`, region);
    if (!duplicate) inPage.classList.add("over");
    else if (!inPage.matches(".over")) duplicate.remove();
  }
  for (const notification of notifications()) {
    if (seenIds.has(notification.dataset.key) || notification.matches(".ongoing")) continue;
    seenIds.add(notification.dataset.key);
    // This class ignores taps for a moment: they were meant for what the notification now covers.
    notification.classList.add("arriving");
    const detail = get("p", notification).textContent;
    document.dispatchEvent(new CustomEvent("notifications:added", { detail }));
  }
});

/** @type {string | null} */
let originalTitle = null;
document.addEventListener("notifications:added", ({ detail }) => {
  if (!document.hidden) return;
  originalTitle ??= document.title;
  document.title = `● ${detail}`;
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (originalTitle && document.title.startsWith("● ")) document.title = originalTitle;
  originalTitle = null;
  if (isPlayer) refreshNotifications();
});

function setUpPush() {
  /** @type {HTMLFormElement | null} */
  const form = find("#push:not([data-loading])");
  if (!form) return;
  form.dataset.loading = "";
  import("./push.js").then(({ setUp }) => setUp(form));
}
setUpPush();
document.addEventListener("htmx:afterSwap", setUpPush);

if (isPlayer && !find("#stage[data-url]")) {
  const socket = new ReconnectingSocket({
    path: () => "/ws/me/",
    heartbeatMs: 25_000,
    maxRetryMs: 30_000,
    onOpen() {
      // The server sends nothing unless there are notifications, and those on the page may be gone.
      socket.send("ping");
      if (find(".notification:not(.over)")) refreshNotifications();
    },
    onMessage: handleSocketMessage,
    onDisconnect(isOutage) {
      if (isOutage) refreshNotifications();
    },
  });
  socket.connect();
}
