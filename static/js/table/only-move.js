// Offers to play an only move for the player, and does so once they have said yes.

import { remember, remembered } from "../storage.js";
import { isPerforming } from "./director.js";
import { find, setting, stage, table } from "./dom.js";
import { wait } from "./pace.js";

const OFFERS = 3;
// Each move is tried once, so one that fails is not sent for ever.
let tried = null;

const here = () => `${stage.dataset.url}${table().dataset.ply}`;
const isDue = () => find("#offer-only") && setting("only") && !find(".sheet[open], .card.gone, #take-back") && !isPerforming();

function offer() {
  const button = find("#offer-only");
  if (!button) return;
  const made = new Set(remembered("only-move-offers", []));
  button.hidden = setting("only") || (made.size >= OFFERS && !made.has(here()));
  if (!button.hidden) remember("only-move-offers", [...made.add(here())]);
}

async function play() {
  if (!isDue() || tried === here()) return;
  // Long enough to see the card, and what it takes.
  await wait(500);
  if (!isDue() || tried === here()) return;
  tried = here();
  find(".hand [name=move]").click();
}

stage.addEventListener("click", ({ target }) => {
  if (target.id === "offer-only") find('.settings [name="only"][value="on"]').click();
});
for (const name of ["table:shown", "table:ready", "settings:changed"]) document.addEventListener(name, offer);
for (const name of ["table:ready", "table:dismissed", "settings:changed"]) document.addEventListener(name, play);
