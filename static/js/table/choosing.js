// Shows what a card would take, and lets the player choose a capture by touching the mesa.
// Every move is a button that the server wrote; this only finds the one that is meant.

import { cardsIn, element, find, findAll, slotOf, stage } from "./dom.js";

const HOLD_MS = 400;
let picked = [];
let pressedAt = 0;

const openWays = () => findAll(".hand details[open] .ways button");
const targetsOf = (button) => cardsIn(button.dataset.targets);
const waysWith = (cards) => openWays().filter((way) => cards.every((card) => targetsOf(way).includes(card)));

function clear() {
  for (const slot of findAll(".slot")) slot.classList.remove("target", "in-run", "landing", "candidate", "picked");
  find(".caption .preview")?.remove();
  find(".mesa")?.classList.remove("choosing");
}

function preview(button) {
  clear();
  find(".caption")?.append(element("p", "preview", button.dataset.preview));
  if (!button.value) return;
  for (const card of targetsOf(button)) slotOf(card).classList.add("target");
  for (const card of cardsIn(button.dataset.run)) slotOf(card).classList.add("in-run");
  if (targetsOf(button).length) find(".mesa").classList.add("choosing");
  else slotOf(button.value).classList.add("landing");
}

function showChoices() {
  clear();
  const ways = waysWith(picked);
  if (!ways.length) return;
  find(".mesa").classList.add("choosing");
  for (const way of openWays()) way.classList.toggle("ruled-out", !ways.includes(way));
  const targets = new Set(ways.flatMap(targetsOf));
  for (const card of targets) slotOf(card).classList.add(picked.includes(card) ? "picked" : "candidate");
  for (const card of ways.flatMap((way) => cardsIn(way.dataset.run))) {
    if (!targets.has(card)) slotOf(card).classList.add("in-run");
  }
}

export function stopChoosing() {
  find(".hand details[open]")?.removeAttribute("open");
  picked = [];
  clear();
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
  const mayPreview = button && isAsking && !find(".card.gone") && (!openWays().length || button.closest(".ways"));
  if (mayPreview) preview(button);
  else showChoices();
}

stage.addEventListener("pointerover", attend);
stage.addEventListener("focusin", attend);
stage.addEventListener("pointerout", ({ target }) => target.closest(".hand") && showChoices());
document.addEventListener("table:shown", ({ detail }) => {
  if (detail.moved) picked = [];
  showChoices();
});
stage.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".hand details")) return;
  picked = [];
  showChoices();
}, true);

// On a touch screen, holding a card only looks: lifting the finger then does not play it.
stage.addEventListener("pointerdown", (event) => (pressedAt = event.pointerType === "touch" ? event.timeStamp : 0));
stage.addEventListener("contextmenu", (event) => pressedAt && event.target.closest(".pick") && event.preventDefault());
stage.addEventListener("click", (event) => {
  const held = pressedAt && event.detail && event.timeStamp - pressedAt > HOLD_MS;
  if (held && event.target.closest("button.pick")) return event.preventDefault();
  if (!openWays().length || event.target.closest(".pick, .ways")) return;
  // The tap is spent on the choice, so it does not also skip ahead.
  event.preventDefault();
  const card = event.target.closest(".slot")?.querySelector("[data-card]")?.dataset.card;
  if (card) touch(card);
  else stopChoosing();
});

stage.addEventListener("keydown", (event) => {
  const current = event.target.closest(".hand .pick, .ways button");
  if (!current) return;
  if (event.key === "Escape") {
    find(".hand details[open] summary")?.focus();
    stopChoosing();
  }
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const ring = openWays().length ? openWays() : findAll(".hand .pick");
  ring.at((ring.indexOf(current) + step) % ring.length).focus();
  event.preventDefault();
});
