// The form for a list of entrants. htmx fetches the preview; this adds two small things.

import { find, get, targetOf } from "../dom.js";

// The server would refuse the whole request, so a file that is too large is never sent.
document.addEventListener(
  "input",
  (event) => {
    /** @type {HTMLInputElement} */
    const input = targetOf(event);
    if (!input.files) return;
    const isTooLarge = (input.files[0]?.size ?? 0) > Number(input.dataset.maxBytes);
    get("#file-too-large").hidden = !isTooLarge;
    if (isTooLarge) input.value = "";
  },
  true,
);

// A wide table stays where it was scrolled to when the preview is replaced.
let scrollLeft = 0;
document.addEventListener("htmx:beforeSwap", () => {
  scrollLeft = find(".cells")?.scrollLeft ?? 0;
});
document.addEventListener("htmx:afterSwap", () => find(".cells")?.scrollTo({ left: scrollLeft }));
