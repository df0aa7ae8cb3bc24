// The elements of the table that its modules share.

import { find, findAll, get } from "../dom.js";

/** The element around the whole screen of a table. Its data attributes hold translated texts. */
export const stage = get("#stage");
/** The layer over the table, for moving cards, toasts and speech bubbles. */
export const effects = get("#effects");
export const table = () => get("#table");

/** @param {string} card */
export const cardOnMesa = (card) => find(`.mesa [data-card="${card}"]`);

// By eye, a card has no slot of its own: it is laid on the next free one.
function nextFreeSlot() {
  const free = findAll(".loose .slot:empty");
  return free.sort((a, b) => Number(a.dataset.order) - Number(b.dataset.order)).at(0);
}

/** @param {string} card */
export const slotOf = (card) =>
  find(`.slot[data-rank="${card[0]}"]`) ??
  cardOnMesa(card)?.parentElement ??
  nextFreeSlot() ??
  get(".slot");

/** @param {Element} elementInHand */
export const cardOf = (elementInHand) =>
  elementInHand.closest(".held")?.id.replace("held-", "") ?? "";

/** @param {string} name */
export const isSettingOn = (name) => document.documentElement.dataset[name] === "on";

/** @param {string | undefined} text */
export const splitCards = (text) => text?.split(" ").filter(Boolean) ?? [];
