// Says what has happened to the seats, and follows the table to its rematch.

import { find, findAll } from "./dom.js";
import { notice } from "./messages.js";
import { sound } from "./sound.js";

const lines = () => findAll("#news li");
let told = 0;
// Only a link that appears is followed, so that Back does not bounce.
const cameWithLink = Boolean(find("[data-go]"));

function tell() {
  const fresh = lines().filter((line) => line.dataset.number > told);
  told = Math.max(told, ...fresh.map((line) => line.dataset.number));
  if (fresh.length && find('#table[data-status="playing"]')) notice(fresh.map((line) => line.textContent).join(" "));
}

tell();
document.addEventListener("table:shown", () => {
  tell();
  if (!cameWithLink && find("[data-go]")) location.assign(find("[data-go]").href);
});
document.addEventListener("player:called", () => sound("start"));
document.getElementById("seats")?.addEventListener("htmx:afterRequest", ({ currentTarget }) => currentTarget.hidePopover());
