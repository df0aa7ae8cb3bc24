// Morphs the server's HTML into the page, and keeps the player's focus and input.

import { find, findAll } from "../dom.js";
import { ignoreTaps } from "./accidental-taps.js";
import { slideCards } from "./card-animations.js";
import { stage, table } from "./elements.js";
import { animate } from "./timing.js";

let isSamePly = true;

/**
 * What the player has typed or selected stays. What they have opened or checked stays until a move.
 * @param {string} name
 * @param {Element} element
 */
function beforeAttributeUpdated(name, element) {
  if (name === "open" || name === "checked") return !isSamePly;
  return name !== "selected" && !(name === "value" && element.matches("#name"));
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    Idiomorph.morph(target, fragment, {
      morphStyle: "outerHTML",
      callbacks: { beforeAttributeUpdated },
    });
    return [target];
  },
});

/** For each side, the spare cards that show its score. */
const scoreMarkers = () => findAll(".perros").map((row) => [...row.children]);
const tappableIds = () =>
  findAll(".held, #result, #result button, .status form:not([hidden])").map(
    (element) => element.id,
  );

/** @param {TableUpdate} update */
export function swapTable(update) {
  const hadFocus = table().contains(document.activeElement);
  const oldMarkers = scoreMarkers().map((row) => row.map((marker) => marker.className));
  const oldTappable = tappableIds();
  isSamePly = update.ply === Number(table().dataset.ply);
  slideCards(() => htmx.swap(stage, update.html, { swapStyle: "none", settleDelay: 0 }));
  if (tappableIds().some((id) => !oldTappable.includes(id))) ignoreTaps();
  htmx.process(table());
  if (hadFocus) restoreFocus();

  // A new tanto (2 points) drops in, and the fifth turns over to become a perro (10 points).
  for (const [side, row] of scoreMarkers().entries()) {
    for (const [index, marker] of row.entries()) {
      if (oldMarkers[side]?.[index] === marker.className) continue;
      const from = marker.matches(".perro")
        ? "rotateY(180deg) scale(2)"
        : "translateY(-1em) scale(2)";
      animate(marker, [{ transform: from }, {}], 500);
    }
  }
}

let usesKeyboard = false;
/** @param {Event} event */
function noteInputDevice(event) {
  usesKeyboard = event.type === "keydown";
}
addEventListener("keydown", noteInputDevice, true);
addEventListener("pointerdown", noteInputDevice, true);

// When the focused card has been played, the table takes the focus until there is another card.
function restoreFocus() {
  const focused = document.activeElement;
  if (focused !== document.body && focused !== table()) return;
  const card = usesKeyboard ? (find(".hand :checked") ?? find(".pick, .hand .touch")) : null;
  (find("#result") ?? card ?? table()).focus({ preventScroll: true });
}
document.addEventListener("table:dismissed", restoreFocus);
