// Shortcuts for a table that plays by eye. The player ticks cards in an ordinary form, and only
// the server judges the move.

import { find, findAll, get, targetOf } from "../dom.js";
import { stage, table } from "./elements.js";
import { clearNotices } from "./messages.js";

/** @type {() => HTMLInputElement[]} */
const handInputs = () => findAll(".hand .touch");
/** @type {() => HTMLInputElement[]} */
const mesaInputs = () => findAll(".mesa .touch");
const checkedInHand = () => handInputs().find((input) => input.checked);

/** The card to play, if there is one, and the cards to take from the mesa. */
export const checkedCards = () => ({
  card: checkedInHand()?.value,
  taken: mesaInputs()
    .filter((input) => input.checked)
    .map((input) => input.value),
});

function uncheckAll() {
  if (find(".hand :focus:not(.touch)")) handInputs()[0]?.focus();
  for (const input of [...handInputs(), ...mesaInputs()]) input.checked = false;
}

stage.addEventListener("click", (event) => {
  const target = targetOf(event);
  if (target.id === "put-back") {
    event.preventDefault();
    uncheckAll();
  }
  // The player is correcting the pick, so the error message no longer holds.
  if (target.matches(".touch")) clearNotices();
});

document.addEventListener("table:shown", ({ detail }) => detail.moved && uncheckAll());

/** @param {string} key */
function inputWithRank(key) {
  const rank = key === "1" ? "A" : key.toUpperCase();
  return (
    mesaInputs().find((input) => input.dataset.letter?.at(-1) === rank) ??
    mesaInputs().find((input) => input.value[0] === rank)
  );
}

/**
 * The input that an arrow key moves the focus to.
 * @param {string} key
 * @param {HTMLInputElement} from
 */
function nextInput(key, from) {
  const mesa = mesaInputs();
  const index = mesa.indexOf(from);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (key === "ArrowUp") return index < 0 ? (mesa[0] ?? from) : from;
  if (step && index >= 0) return mesa.at((index + step) % mesa.length);
  // Within the hand, the browser handles left and right by itself.
  const entersHand = key === "ArrowDown" || (step && !handInputs().includes(from));
  return entersHand ? (checkedInHand() ?? handInputs()[0]) : undefined;
}

document.addEventListener("keydown", (event) => {
  const { key } = event;
  const target = targetOf(event);
  const isAtTable = target === document.body || table().contains(target);
  const isBusy = find(".card.gone, .claiming, .sheet[open]");
  if (!find(".picking") || isBusy || !isAtTable || event.ctrlKey || event.metaKey || event.altKey)
    return;
  const next = nextInput(key, targetOf(event));
  const typed = inputWithRank(key);
  if (key === "Escape") uncheckAll();
  else if (next) next.focus();
  else if (typed) {
    typed.focus();
    if (!event.repeat) typed.click();
  } else if (key === "Enter" && target.matches(".touch:not(:checked)")) {
    // On a card that is already checked, Enter submits the form instead.
    if (!event.repeat) target.click();
  } else if (key === "Enter" && target.matches(".touch") && !checkedCards().taken.length) {
    // Only its button lays a card, so that pressing Enter twice cannot.
    get("#gather").focus();
  } else return;
  event.preventDefault();
});
