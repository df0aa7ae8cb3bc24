// Previews what a card would take, and lets the player choose a capture by tapping the mesa.
// Every move is a button that the server rendered. This module only finds the right button.

import { closest, createElement, find, findAll, get, targetOf } from "../dom.js";
import { ignoreTaps } from "./accidental-taps.js";
import { isSettingOn, slotOf, splitCards, stage, table } from "./elements.js";

const LONG_PRESS_MS = 400;
/**
 * The cards on the mesa that the player has tapped.
 * @type {string[]}
 */
let picked = [];
let touchedAt = 0;
/** @type {() => DOMStringMap | null} */
let defaultPreview = () => null;

/** The buttons for each capture of the card that is being chosen for. */
const captureButtons = () => findAll(".hand details[open] .ways button");
/** @param {HTMLElement} button */
const targetsOf = (button) => splitCards(button.dataset.targets);
/** @param {string[]} cards */
const capturesWith = (cards) =>
  captureButtons().filter((button) => cards.every((card) => targetsOf(button).includes(card)));

function clearPreview() {
  for (const slot of findAll(".slot"))
    slot.classList.remove("target", "in-run", "candidate", "picked");
  find(".caption .preview")?.remove();
  find(".mesa")?.classList.remove("choosing");
}

/** @param {DOMStringMap} move The dataset of a move's button. */
function showPreview({ preview = "", targets, run }) {
  clearPreview();
  find(".caption")?.append(
    createElement("p", preview.length > 120 ? "preview long" : "preview", preview),
  );
  for (const card of splitCards(targets)) slotOf(card).classList.add("target");
  for (const card of splitCards(run)) slotOf(card).classList.add("in-run");
  if (targets) get(".mesa").classList.add("choosing");
  document.dispatchEvent(new Event("table:text-added"));
}

/**
 * Sets the preview to show while the player points at no card.
 * @param {typeof defaultPreview} getPreview
 */
export function setDefaultPreview(getPreview) {
  defaultPreview = getPreview;
}

export function showChoices() {
  clearPreview();
  for (const held of findAll(".held"))
    held.inert = captureButtons().length > 0 && !find("[open]", held);
  const possible = capturesWith(picked);
  if (!possible.length) {
    const move = defaultPreview();
    if (move) showPreview(move);
    return;
  }
  get(".mesa").classList.add("choosing");
  for (const button of captureButtons())
    button.classList.toggle("ruled-out", !possible.includes(button));
  const targets = new Set(possible.flatMap(targetsOf));
  for (const card of targets)
    slotOf(card).classList.add(picked.includes(card) ? "picked" : "candidate");
  if (!isSettingOn("labels")) return;
  for (const card of possible.flatMap((button) => splitCards(button.dataset.run))) {
    if (!targets.has(card)) slotOf(card).classList.add("in-run");
  }
}

export function stopChoosing() {
  find(".hand details[open]")?.removeAttribute("open");
  picked = [];
  showChoices();
}

function cancel() {
  find(".hand details[open] summary")?.focus();
  stopChoosing();
}

/** @param {string} card */
function toggleCard(card) {
  if (picked.includes(card)) picked = picked.filter((other) => other !== card);
  else if (capturesWith([...picked, card]).length) picked.push(card);
  else if (capturesWith([card]).length) picked = [card];
  const possible = capturesWith(picked);
  if (possible.length === 1) possible[0].click();
  else showChoices();
}

/** @param {Event} event */
function onPoint(event) {
  const button = closest(event, ".hand [data-preview]");
  const isDeliberate = event.type !== "focusin" || targetOf(event).matches(":focus-visible");
  const isIdle = !find(".card.gone") && !button?.closest(".lifted");
  const isAvailable = !captureButtons().length || button?.closest(".ways");
  if (button && isSettingOn("labels") && isDeliberate && isIdle && isAvailable)
    showPreview(button.dataset);
  else showChoices();
}

stage.addEventListener("pointerover", onPoint);
stage.addEventListener("focusin", onPoint);
stage.addEventListener("pointerout", (event) => closest(event, ".hand") && showChoices());
document.addEventListener("table:shown", ({ detail }) => {
  if (detail.moved) picked = [];
  showChoices();
});

// The `toggle` event would be too late: it is queued, and on a busy phone the next tap comes first.
new MutationObserver((changes) => {
  const toggled = changes
    .map(({ target }) => /** @type {HTMLDetailsElement} */ (target))
    .filter((target) => target.matches(".hand details"));
  if (!toggled.length) return;
  // Closing a choice makes the other cards playable again, perhaps under the finger.
  if (toggled.some((details) => !details.open)) ignoreTaps();
  picked = [];
  showChoices();
}).observe(stage, { subtree: true, attributeFilter: ["open"] });

// On a touch screen, a long press on a card only previews it.
stage.addEventListener("pointerdown", (event) => {
  touchedAt = event.pointerType === "touch" ? event.timeStamp : 0;
});
stage.addEventListener("contextmenu", (event) => {
  if (touchedAt && closest(event, ".held")) event.preventDefault();
});
stage.addEventListener("click", (event) => {
  const isLongPress = touchedAt && event.detail && event.timeStamp - touchedAt > LONG_PRESS_MS;
  if (isLongPress && closest(event, ".held > button")) {
    event.preventDefault();
    return;
  }
  if (
    !captureButtons().length ||
    closest(event, ".pick, .ways button") ||
    !closest(event, ".table")
  )
    return;
  // This tap is part of the choice, so it must not skip animations. A near miss does nothing.
  event.preventDefault();
  const slot = closest(event, ".slot");
  const card = slot && find("[data-card]", slot)?.dataset.card;
  if (card) toggleCard(card);
  else if (!closest(event, ".hand")) cancel();
});

document.addEventListener("keydown", (event) => {
  const target = targetOf(event);
  if (target !== document.body && !table().contains(target)) return;
  if (event.key === "Escape") cancel();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const buttons = captureButtons().length ? captureButtons() : findAll(".hand :is(.pick, .ahead)");
  if (!step || !buttons.length) return;
  const index = buttons.indexOf(target);
  buttons.at(index < 0 ? Math.min(step, 0) : (index + step) % buttons.length)?.focus();
  event.preventDefault();
});
