// The one rule for every tap at a table: it counts only if what it landed on was already there,
// settled and uncovered, when the finger went down. Whatever moves, covers or uncovers the cards
// calls `unsettle`. Enter and Space follow the same rule.

// Longer than a double tap, and shorter than it takes to read a new hand.
const SETTLE_MS = 600;
const GUARDED = ".table, .assist, .sheet";

let settledAt = 0;
let press = null;

export function unsettle(ms = SETTLE_MS) {
  settledAt = Math.max(settledAt, performance.now() + ms);
}

function pressOn(target) {
  const drawer = [...document.querySelectorAll(".drawer[popover=auto]")].find((each) => each.checkVisibility?.());
  return { at: performance.now(), drawer: drawer?.contains(target) ? null : drawer };
}

addEventListener("pointerdown", ({ target }) => (press = pressOn(target)), true);
addEventListener("pointercancel", () => (press = null), true);
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  // A key that is held down was pressed for whatever had the focus then.
  if (event.repeat && event.target.closest(GUARDED)) event.preventDefault();
  else press = { at: performance.now() };
}, true);

addEventListener("click", (event) => {
  // The page's own clicks carry out a choice that has already passed here.
  if (!event.isTrusted) return;
  // A screen reader may click without pressing.
  const { at, drawer } = press ?? { at: performance.now() };
  press = null;
  if (drawer || (at < settledAt && event.target.closest(GUARDED) && event.target.closest("a, button, summary, label, .slot"))) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (drawer?.matches(":popover-open")) drawer.hidePopover();
  } else if (event.target.closest(".sheet button")) unsettle();
}, true);

for (const drawer of document.querySelectorAll(".drawer")) drawer.addEventListener("beforetoggle", () => unsettle());
// The page itself has only just appeared, perhaps under the second half of a double tap.
unsettle();
