// A lesson's additions to the table: a wrong card comes back, and the way on takes the focus.

import { recallOwn } from "../table/beats.js";
import { find, stage } from "../table/dom.js";
import { animate, wait } from "../table/pace.js";

stage.addEventListener("lesson:wrong", async () => {
  // Long enough to see the card land.
  await wait(450);
  recallOwn();
  animate(find("#coach p"), ["0", "-6px", "6px", "0"].map((x) => ({ translate: x })), 250);
});

document.addEventListener("table:shown", () => find(".onward")?.focus({ preventScroll: true }));
