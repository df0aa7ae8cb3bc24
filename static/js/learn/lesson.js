// In a lesson, a wrong card returns to the hand, and the link to the next step takes the focus.

import { find } from "../dom.js";
import { stage } from "../table/elements.js";
import { returnOwnCard } from "../table/game-events.js";
import { animate, wait } from "../table/timing.js";

stage.addEventListener("lesson:wrong", async () => {
  // Long enough to see the card land.
  await wait(450);
  returnOwnCard();
  const shake = ["0", "-6px", "6px", "0"].map((x) => ({ translate: x }));
  animate(find("#coach p"), shake, 250);
});

document.addEventListener("table:shown", () => find(".onward")?.focus({ preventScroll: true }));
