// Ignores accidental taps. A tap counts only if its target was already in place, still and
// uncovered, when the finger went down. The same holds for Enter and Space.
// Any code that moves, covers or uncovers cards must call `ignoreTaps`.

import { closest, findAll, targetOf } from "../dom.js";

// Longer than a double tap, and shorter than it takes to read a new hand.
const IGNORE_MS = 600;
const PROTECTED_AREAS = ".table, .assist, .sheet";
const CONTROLS = "a, button, summary, label, .slot";

let ignoreUntil = 0;
/**
 * When the finger or key went down, and the open drawer that it was outside of.
 * @type {{at: number, drawer?: HTMLElement} | null}
 */
let press = null;

export function ignoreTaps(ms = IGNORE_MS) {
  ignoreUntil = Math.max(ignoreUntil, performance.now() + ms);
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const drawer = findAll(".drawer[popover=auto]").find((each) => each.checkVisibility?.());
  press = { at: performance.now(), drawer: drawer?.contains(targetOf(event)) ? undefined : drawer };
}

function onPointerCancel() {
  press = null;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (event.key !== "Enter" && event.key !== " ") return;
  // A key that is held down was meant for the element that had the focus when it was pressed.
  if (event.repeat && closest(event, PROTECTED_AREAS)) event.preventDefault();
  else press = { at: performance.now() };
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A click made by a script carries out a choice that was already checked here.
  if (!event.isTrusted) return;
  // A screen reader can click without a press.
  const { at, drawer } = press ?? { at: performance.now() };
  press = null;
  const isTooEarly =
    at < ignoreUntil && closest(event, PROTECTED_AREAS) && closest(event, CONTROLS);
  if (drawer || isTooEarly) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (drawer?.matches(":popover-open")) drawer.hidePopover();
  } else if (closest(event, ".sheet button")) ignoreTaps();
}

addEventListener("pointerdown", onPointerDown, true);
addEventListener("pointercancel", onPointerCancel, true);
addEventListener("keydown", onKeyDown, true);
addEventListener("click", onClick, true);
for (const drawer of findAll(".drawer"))
  drawer.addEventListener("beforetoggle", () => ignoreTaps());
// The page has just appeared, perhaps under the second half of a double tap.
ignoreTaps();
