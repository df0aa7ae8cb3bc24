// Shows what a card would take, and lets the player choose a capture by touching the mesa.
// Every move is a button that the server wrote; this only finds the one that is meant.

import { cardsIn, element, find, findAll, setting, slotOf, stage, table } from "./dom.js";
import { unsettle } from "./guard.js";

const HOLD_MS = 400;
let picked = [];
let pressedAt = 0;
// Gives the preview that stays while nothing else is pointed at: see lifting.js.
let resting = () => null;

const openWays = () => findAll(".hand details[open] .ways button");
const targetsOf = (button) => cardsIn(button.dataset.targets);
const waysWith = (cards) => openWays().filter((way) => cards.every((card) => targetsOf(way).includes(card)));

function clear() {
  for (const slot of findAll(".slot")) slot.classList.remove("target", "in-run", "candidate", "picked");
  find(".caption .preview")?.remove();
  find(".mesa")?.classList.remove("choosing");
}

// `play` is the dataset of a move's button, or anything like it.
function preview(play) {
  clear();
  find(".caption")?.append(element("p", play.preview.length > 120 ? "preview long" : "preview", play.preview));
  for (const card of cardsIn(play.targets)) slotOf(card).classList.add("target");
  for (const card of cardsIn(play.run)) slotOf(card).classList.add("in-run");
  if (play.targets) find(".mesa").classList.add("choosing");
  document.dispatchEvent(new Event("table:worded"));
}

export function restOn(source) {
  resting = source;
}

export function showChoices() {
  clear();
  for (const held of findAll(".held")) held.inert = openWays().length > 0 && !held.querySelector("[open]");
  const ways = waysWith(picked);
  if (!ways.length) return resting() && preview(resting());
  find(".mesa").classList.add("choosing");
  for (const way of openWays()) way.classList.toggle("ruled-out", !ways.includes(way));
  const targets = new Set(ways.flatMap(targetsOf));
  for (const card of targets) slotOf(card).classList.add(picked.includes(card) ? "picked" : "candidate");
  for (const card of setting("labels") ? ways.flatMap((way) => cardsIn(way.dataset.run)) : []) {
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

function touch(card) {
  if (picked.includes(card)) picked = picked.filter((other) => other !== card);
  else if (waysWith([...picked, card]).length) picked.push(card);
  else if (waysWith([card]).length) picked = [card];
  const [only, other] = waysWith(picked);
  if (only && !other) only.click();
  else showChoices();
}

function attend({ target, type }) {
  const button = target.closest?.(".hand [data-preview]");
  const isAsking = type !== "focusin" || target.matches(":focus-visible");
  const isFree = !find(".card.gone") && !button?.closest(".lifted");
  if (button && setting("labels") && isAsking && isFree && (!openWays().length || button.closest(".ways"))) preview(button.dataset);
  else showChoices();
}

stage.addEventListener("pointerover", attend);
stage.addEventListener("focusin", attend);
stage.addEventListener("pointerout", ({ target }) => target.closest(".hand") && showChoices());
document.addEventListener("table:shown", ({ detail }) => {
  if (detail.moved) picked = [];
  showChoices();
});
// Not the `toggle` event: it is queued, and on a busy phone the next tap overtakes it.
new MutationObserver((changes) => {
  const choices = changes.map(({ target }) => target).filter((target) => target.matches(".hand details"));
  if (!choices.length) return;
  // The other cards come back to life under the finger.
  if (choices.some((choice) => !choice.open)) unsettle();
  picked = [];
  showChoices();
}).observe(stage, { subtree: true, attributeFilter: ["open"] });

// On a touch screen, holding a card only looks: lifting the finger then does not play it.
stage.addEventListener("pointerdown", (event) => (pressedAt = event.pointerType === "touch" ? event.timeStamp : 0));
stage.addEventListener("contextmenu", (event) => pressedAt && event.target.closest(".held") && event.preventDefault());
stage.addEventListener("click", (event) => {
  const held = pressedAt && event.detail && event.timeStamp - pressedAt > HOLD_MS;
  if (held && event.target.closest(".held > button")) return event.preventDefault();
  if (!openWays().length || event.target.closest(".pick, .ways button") || !event.target.closest(".table")) return;
  // The tap is spent on the choice, so it does not also skip ahead. A near miss does nothing.
  event.preventDefault();
  const card = event.target.closest(".slot")?.querySelector("[data-card]")?.dataset.card;
  if (card) touch(card);
  else if (!event.target.closest(".hand")) cancel();
});

document.addEventListener("keydown", (event) => {
  if (event.target !== document.body && !table().contains(event.target)) return;
  if (event.key === "Escape") cancel();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const ring = openWays().length ? openWays() : findAll(".hand :is(.pick, .ahead)");
  if (!step || !ring.length) return;
  const at = ring.indexOf(event.target);
  ring.at(at < 0 ? Math.min(step, 0) : (at + step) % ring.length).focus();
  event.preventDefault();
});
