// Swaps the server's partials in by morphing, and keeps the player's place while it does.

import { find, findAll, stage, table } from "./dom.js";
import { SLIDE_MS, sliding } from "./flights.js";
import { unsettle } from "./guard.js";
import { animate, scaled } from "./pace.js";

// What the player has opened, picked or typed is theirs, as long as the position is the same.
let samePly = true;
const callbacks = {
  beforeAttributeUpdated: (name, node) =>
    !(["open", "checked"].includes(name) && samePly) && !(name === "value" && node.matches("#name")) && name !== "selected",
};

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    Idiomorph.morph(target, fragment, { morphStyle: "outerHTML", callbacks });
    return [target];
  },
});

const perros = () => findAll(".perros").map((row) => [...row.children].map((card) => card.className));
// What can be tapped, in the order in which it lies.
const layout = () => findAll(".held, #result, #result button, .status form:not([hidden])").map((each) => each.id).join();

export function swap(update) {
  const hadFocus = table().contains(document.activeElement);
  const before = perros();
  samePly = update.ply === Number(table().dataset.ply);
  const [was, held] = [layout(), findAll(".held").map((each) => each.id)];
  sliding(() => htmx.swap(stage, update.html, { swapStyle: "none", settleDelay: 0 }));
  // A hand that only closes up is soon still again.
  const closesUp = find(".held") && findAll(".held").every((each) => held.includes(each.id));
  if (layout() !== was) unsettle(closesUp ? scaled(SLIDE_MS) + 100 : undefined);
  htmx.process(table());
  if (hadFocus) keepFocus();

  // New tantos drop in, and the fifth turns over into a perro.
  findAll(".perros").forEach((row, side) => {
    [...row.children].forEach((card, index) => {
      if (before[side]?.[index] === card.className) return;
      const from = card.matches(".perro") ? "rotateY(180deg) scale(2)" : "translateY(-1em) scale(2)";
      animate(card, [{ transform: from }, {}], 500);
    });
  });
}

let byKeyboard = false;
addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

// The card that had the focus has been played: the table holds it until there is another.
export function keepFocus() {
  const focused = document.activeElement;
  if (focused !== document.body && focused !== table()) return;
  const next = find("#result") ?? (byKeyboard && (find(".hand :checked") ?? find(".pick, .hand .touch")));
  (next || table()).focus({ preventScroll: true });
}
document.addEventListener("table:dismissed", keepFocus);
