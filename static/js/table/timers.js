// Counts down the turn clock, and the time until a bot can stand in for a player.

import { find, findAll } from "../dom.js";
import { ignoreTaps } from "./accidental-taps.js";
import { stage } from "./elements.js";

let receivedAt = Date.now();
document.addEventListener("table:shown", ({ detail }) => {
  receivedAt = detail.receivedAt;
  tick();
});

function tick() {
  const elapsed = (Date.now() - receivedAt) / 1000;
  const clock = find(".clock");
  if (clock) {
    const { seconds, most } = clock.dataset;
    const left = Math.max(0, Math.min(Number(most), Math.ceil(Number(seconds) - elapsed)));
    clock.textContent = String(left);
    clock.classList.toggle("urgent", left <= 5);
  }
  // An open dialog covers the seats, so it shows the player's clock too.
  const label = clock?.closest(".my-turn")
    ? `${stage.dataset.yourTurn}: ${clock.textContent} s`
    : "";
  for (const form of findAll(".sheet form")) form.dataset.clock = label;

  const standInForm = find("[data-after]");
  if (!standInForm) return;
  const isDue = elapsed >= Number(standInForm.dataset.after);
  if (standInForm.hidden && isDue) ignoreTaps();
  standInForm.hidden = !isDue;
}
setInterval(tick, 500);
