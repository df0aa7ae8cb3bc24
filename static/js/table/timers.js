// Counts down what the server has timed: the turn clock, and the offer of a stand-in.

import { find } from "./dom.js";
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
  const offer = find("[data-after]");
  if (offer?.hidden && passed >= offer.dataset.after) unsettle();
  if (offer) offer.hidden = passed < offer.dataset.after;
}
setInterval(tick, 500);
