// Reports changes to the seats, and follows the table to its rematch.

import { find, findAll } from "../dom.js";
import { showNotice } from "./messages.js";
import { playSound } from "./sound.js";

let lastReported = 0;
/** @type {() => HTMLAnchorElement | null} */
const rematchLink = () => find("[data-go]");
// Only a link that appears later is followed. Otherwise Back would go forward again at once.
const loadedWithLink = Boolean(rematchLink());

function reportChanges() {
  const changes = findAll("#news li").filter((line) => Number(line.dataset.number) > lastReported);
  lastReported = Math.max(lastReported, ...changes.map((line) => Number(line.dataset.number)));
  if (changes.length && find('#table[data-status="playing"]')) {
    showNotice(changes.map((line) => line.textContent).join(" "));
  }
}

reportChanges();
document.addEventListener("table:shown", () => {
  reportChanges();
  const link = rematchLink();
  if (link && !loadedWithLink) location.assign(link.href);
});
document.addEventListener("notifications:added", () => playSound("start"));

const seatsDrawer = find("#seats");
seatsDrawer?.addEventListener("htmx:afterRequest", () => seatsDrawer.hidePopover());
