// When the player has only one legal move, offers to play it, and does so once they have agreed.

import { find, get, targetOf } from "../dom.js";
import { loadList, store } from "../storage.js";
import { isSettingOn, stage, table } from "./elements.js";
import { wait } from "./timing.js";
import { isAnimating } from "./updates.js";

const MAX_OFFERS = 3;
// Each move is tried once, so that one that fails is not sent again and again.
let lastTried = "";

const positionKey = () => `${stage.dataset.url}${table().dataset.ply}`;

function shouldPlay() {
  const isBusy = find(".sheet[open], .card.gone, #take-back") || isAnimating();
  return find("#offer-only") && isSettingOn("only") && !isBusy && lastTried !== positionKey();
}

function updateOffer() {
  const button = find("#offer-only");
  if (!button) return;
  const offers = new Set(loadList("only-move-offers"));
  button.hidden = isSettingOn("only") || (offers.size >= MAX_OFFERS && !offers.has(positionKey()));
  if (!button.hidden) store("only-move-offers", [...offers.add(positionKey())]);
}

async function play() {
  if (!shouldPlay()) return;
  // Long enough to see the card, and what it takes.
  await wait(500);
  if (!shouldPlay()) return;
  lastTried = positionKey();
  get(".hand [name=move]").click();
}

stage.addEventListener("click", (event) => {
  if (targetOf(event).id === "offer-only") get('.settings [name="only"][value="on"]').click();
});
for (const name of ["table:shown", "table:ready", "settings:changed"])
  document.addEventListener(name, updateOffer);
for (const name of ["table:ready", "table:dismissed", "settings:changed"])
  document.addEventListener(name, play);
