// A card that is lifted but not yet played: by the first of two taps, or while waiting for the turn.

import { restOn, showChoices } from "./choosing.js";
import { cardOf, element, find, findAll, setting, stage } from "./dom.js";
import { announce, notice } from "./messages.js";

const answer = document.getElementById("ahead");
// `isNext` means that it is to be played when the turn comes. `play` is what it would then do.
let lifted = null;

const buttonOf = (card) => find(`#held-${card} > button.pick`);

restOn(() => {
  const play = lifted && (buttonOf(lifted.card)?.dataset ?? lifted.play);
  const onward = lifted?.isNext ? stage.dataset.queued : stage.dataset.again;
  if (!play || find(".card.gone")) return null;
  return setting("labels") ? { ...play, preview: `${play.preview} ${onward}` } : { preview: onward };
});

function lift(state) {
  lifted = state;
  for (const held of findAll(".held")) held.classList.toggle("lifted", cardOf(held) === lifted?.card);
  find(".held .tag")?.remove();
  if (lifted?.isNext) find(".lifted")?.append(element("span", "tag", stage.dataset.next));
  showChoices();
}

// The server says what the card takes from the mesa as it is shown at this moment.
async function liftAhead(card) {
  const mine = { card, isNext: !setting("twice"), play: null };
  lift(mine);
  const mesa = findAll(".mesa [data-card]").map((each) => each.dataset.card).join(" ");
  const values = { card, mesa, last: find(".slot.last [data-card]")?.dataset.card ?? "" };
  answer.replaceChildren();
  await htmx.ajax("GET", `${stage.dataset.url}preview/`, { source: answer, target: answer, values }).catch(() => {});
  if (lifted !== mine) return;
  const said = answer.querySelector(`[data-of="${card}"]`);
  if (!said?.dataset.move) {
    if (said) notice(said.textContent);
    return lift(null);
  }
  mine.play = { ...said.dataset, preview: said.textContent };
  lift(mine);
  announce(find(".caption .preview")?.textContent);
  playNext();
}

function playNext() {
  if (!lifted?.isNext || !lifted.play || !find(".my-turn") || find(".sheet[open]")) return;
  const { card, play } = lifted;
  const button = buttonOf(card);
  lift(null);
  if (button?.value === play.move && button.dataset.run === play.run) button.click();
  else notice(stage.dataset.dropped);
}

stage.addEventListener("click", (event) => {
  const button = event.target.closest(".held > button, .held summary");
  if (!button || event.defaultPrevented || !event.isTrusted) return;
  const card = cardOf(button);
  const isLifted = lifted?.card === card;
  if (button.matches(".ahead")) {
    if (!isLifted) liftAhead(card);
    else lift(lifted.isNext ? null : Object.assign(lifted, { isNext: true }));
  } else if (button.matches("button") && setting("twice") && event.detail && !isLifted && !find(".card.gone")) {
    // The keyboard needs no first tap: the focus has already shown what the card takes.
    event.preventDefault();
    lift({ card });
  } else lift(null);
});

document.addEventListener("table:shown", () => lift(lifted && find(`#held-${lifted.card}`) ? lifted : null));
for (const name of ["table:ready", "table:dismissed"]) document.addEventListener(name, playNext);
