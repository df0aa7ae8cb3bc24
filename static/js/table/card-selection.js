// A card that is selected but not yet played: by the first of two taps, or before the player's turn.

import { closest, createElement, find, findAll, get } from "../dom.js";
import { setDefaultPreview, showChoices } from "./capture-choice.js";
import { cardOf, isSettingOn, stage } from "./elements.js";
import { announce, showNotice } from "./messages.js";

/**
 * @typedef {object} SelectedCard
 * @property {string} card
 * @property {boolean} [isQueued] Whether to play it when the player's turn comes.
 * @property {DOMStringMap} [move] What it would do, as the server said when it was selected.
 */

/** @type {SelectedCard | null} */
let selected = null;

/** @type {(card: string) => HTMLButtonElement | null} */
const buttonOf = (card) => find(`#held-${card} > button.pick`);

setDefaultPreview(() => {
  const move = selected && (buttonOf(selected.card)?.dataset ?? selected.move);
  if (!move || find(".card.gone")) return null;
  const nextStep = selected?.isQueued ? stage.dataset.queued : stage.dataset.again;
  return isSettingOn("labels")
    ? { ...move, preview: `${move.preview} ${nextStep}` }
    : { preview: nextStep };
});

/** @param {SelectedCard | null} selection */
function select(selection) {
  selected = selection;
  for (const held of findAll(".held"))
    held.classList.toggle("lifted", cardOf(held) === selected?.card);
  find(".held .tag")?.remove();
  for (const button of findAll(".ahead"))
    button.ariaPressed = String(button.matches(".lifted > *"));
  if (selected?.isQueued)
    find(".lifted > button")?.append(createElement("span", "tag", `${stage.dataset.next} ✕`));
  showChoices();
}

/**
 * Asks the server what the card takes from the mesa that is shown now.
 * @param {string} card
 */
async function selectBeforeTurn(card) {
  /** @type {SelectedCard} */
  const selection = { card, isQueued: !isSettingOn("twice") };
  select(selection);
  const mesa = findAll(".mesa [data-card]").map((each) => each.dataset.card);
  const values = {
    card,
    mesa: mesa.join(" "),
    last: find(".slot.last [data-card]")?.dataset.card ?? "",
  };
  const target = get("#ahead");
  target.replaceChildren();
  await htmx
    .ajax("GET", `${stage.dataset.url}preview/`, { source: target, target, values })
    .catch(() => {});
  if (selected !== selection) return;
  const preview = find(`[data-of="${card}"]`, target);
  if (!preview?.dataset.move) {
    if (preview) showNotice(preview.textContent);
    select(null);
    return;
  }
  selection.move = { ...preview.dataset, preview: preview.textContent };
  select(selection);
  announce(find(".caption .preview")?.textContent);
  playQueuedCard();
}

function playQueuedCard() {
  if (!selected?.isQueued || !selected.move || !find(".my-turn") || find(".sheet[open]")) return;
  const { card, move } = selected;
  const button = buttonOf(card);
  select(null);
  if (button && button.value === move.move && button.dataset.run === move.run) button.click();
  else showNotice(stage.dataset.dropped);
}

stage.addEventListener("click", (event) => {
  const button = closest(event, ".held > button, .held summary");
  if (!button || event.defaultPrevented || !event.isTrusted) return;
  const card = cardOf(button);
  const current = selected?.card === card ? selected : null;
  // The keyboard (detail 0) needs no first tap: the focus has already shown what the card takes.
  const needsTwoTaps = button.matches("button") && isSettingOn("twice") && event.detail;
  if (button.matches(".ahead")) {
    if (!current) selectBeforeTurn(card);
    else select(current.isQueued ? null : Object.assign(current, { isQueued: true }));
  } else if (needsTwoTaps && !current && !find(".card.gone")) {
    event.preventDefault();
    select({ card });
  } else select(null);
});

document.addEventListener("table:shown", () => {
  select(selected && find(`#held-${selected.card}`) ? selected : null);
});
for (const name of ["table:ready", "table:dismissed"])
  document.addEventListener(name, playQueuedCard);
