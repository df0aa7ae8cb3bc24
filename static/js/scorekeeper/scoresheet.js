// The scorekeeper counts a double tap once, and says when a tap did not reach the server.

import "../tournaments/wake-lock.js";
import { closest, get } from "../dom.js";

const DOUBLE_TAP_MS = 500;

const live = get("#live");
const unsentNotice = get("#unsent");
let lastTapAt = -Infinity;

/** @param {MouseEvent} event */
function ignoreDoubleTap(event) {
  if (!closest(event, "button")) return;
  if (event.timeStamp - lastTapAt >= DOUBLE_TAP_MS) {
    lastTapAt = event.timeStamp;
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
live.addEventListener("click", ignoreDoubleTap, true);

live.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target !== live) live.classList.add("sending");
});
live.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  live.classList.remove("sending");
  unsentNotice.hidden = Boolean(detail.successful);
});
