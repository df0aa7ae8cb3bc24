// By eye: makes picking quick. The pick is an ordinary form, and only the server judges it.

import { find, findAll, stage, table } from "./dom.js";
import { clearNotices } from "./messages.js";

// Two touches of one card that are closer than this are one clumsy tap.
const DOUBLE_TAP_MS = 300;
let chosen = { input: null, at: 0 };

const inHand = () => findAll(".hand .touch");
const onCloth = () => findAll(".mesa .touch");
const gather = () => find("#gather").click();

// The card put down, if there is one, and those touched on the mesa.
export const currentPick = () => ({
  card: find(".hand .touch:checked")?.value,
  taken: findAll(".mesa .touch:checked").map((input) => input.value),
});

export function putBack() {
  if (find(".hand :focus:not(.touch)")) inHand()[0]?.focus();
  for (const input of findAll(".touch")) input.checked = false;
  chosen = { input: null, at: 0 };
}

stage.addEventListener("click", (event) => {
  if (event.target.id === "put-back") {
    event.preventDefault();
    putBack();
  }
  // A refusal may lie over the very cards that are to be touched next.
  if (event.target.matches(".touch")) clearNotices();
  if (!event.target.matches(".hand .touch")) return;
  const isAgain = chosen.input === event.target && event.detail && event.timeStamp - chosen.at > DOUBLE_TAP_MS;
  chosen = { input: event.target, at: event.timeStamp };
  if (isAgain) gather();
});

document.addEventListener("table:shown", ({ detail }) => detail.moved && putBack());

function withRank(key) {
  const typed = key === "1" ? "A" : key.toUpperCase();
  return onCloth().find((input) => input.dataset.letter.at(-1) === typed) ?? onCloth().find((input) => input.value[0] === typed);
}

function neighbour(key, from) {
  const cloth = onCloth();
  const at = cloth.indexOf(from);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (key === "ArrowUp") return at < 0 ? (cloth[0] ?? from) : from;
  if (step && at >= 0) return cloth.at((at + step) % cloth.length);
  // Within the hand, left and right are the browser's own.
  if (key === "ArrowDown" || (step && !inHand().includes(from))) return find(".hand .touch:checked") ?? inHand()[0];
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isAtTable = target === document.body || table().contains(target);
  if (!find(".picking") || find(".card.gone, .claiming, .sheet[open]") || !isAtTable || event.ctrlKey || event.metaKey || event.altKey) return;
  const [next, named] = [neighbour(key, target), withRank(key)];
  if (key === "Escape") putBack();
  else if (next) next.focus();
  else if (named) {
    named.focus();
    if (!event.repeat) named.click();
  } else if (key === "Enter" && target.matches(".touch:not(:checked)")) {
    // Enter on a card that is already picked goes on to send the form.
    if (!event.repeat) target.click();
  } else return;
  event.preventDefault();
});
