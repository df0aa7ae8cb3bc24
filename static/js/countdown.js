// The time until the next daily deal. It counts down from the seconds that the server gave, so
// the browser's date and time zone do not matter.

import { find, get } from "./dom.js";

const timer = find("[data-seconds]");
/** @param {number} number */
const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

if (timer) {
  // Date.now(), because performance.now() stops while a phone sleeps.
  const endsAt = Date.now() + Number(timer.dataset.seconds) * 1000;
  const interval = setInterval(() => {
    const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    timer.textContent = [left / 3600, (left / 60) % 60, left % 60].map(twoDigits).join(":");
    if (left) return;
    clearInterval(interval);
    get("#new-deal").hidden = false;
  }, 500);
}
