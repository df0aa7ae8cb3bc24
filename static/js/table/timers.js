// Counts down what the server has timed: the turn clock, and the offer of a stand-in.

import { find, stage } from "./dom.js";
import { unsettle } from "./guard.js";

let since = Date.now();
document.addEventListener("table:shown", ({ detail }) => {
  since = detail.receivedAt;
  tick();
});

function tick() {
  const passed = (Date.now() - since) / 1000;
  const clock = find(".clock");
  if (clock) {
    const left = Math.max(0, Math.min(clock.dataset.most, Math.ceil(clock.dataset.seconds - passed)));
    clock.textContent = left;
    clock.classList.toggle("urgent", left <= 5);
  }
  // A count that is still up hides the seats, so the clock is shown on it.
  const isMine = clock?.closest(".my-turn");
  for (const form of document.querySelectorAll(".sheet form")) {
    form.dataset.clock = isMine ? `${stage.dataset.yourTurn}: ${clock.textContent} s` : "";
  }
  const offer = find("[data-after]");
  if (offer?.hidden && passed >= offer.dataset.after) unsettle();
  if (offer) offer.hidden = passed < offer.dataset.after;
}
setInterval(tick, 500);
