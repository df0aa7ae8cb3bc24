// Animates one game event, such as a play or a deal, on the table as it was before that event.

import { createElement, find, findAll, get } from "../dom.js";
import { ignoreTaps } from "./accidental-taps.js";
import { collectCards, createCard, throwCard, transformBetween } from "./card-animations.js";
import { showDialog } from "./dialogs.js";
import { cardOnMesa, effects, isSettingOn, slotOf, stage } from "./elements.js";
import { announce, showBubble, showToast } from "./messages.js";
import { playSound } from "./sound.js";
import { animate, isSkipping, scaled, wait } from "./timing.js";

// The least time between two plays, however quickly the server sent them.
const PAUSE_MS = 550;
let shownAt = -Infinity;
document.addEventListener("table:shown", () => {
  shownAt = performance.now();
});
const pauseBetweenPlays = () => wait(PAUSE_MS - (performance.now() - shownAt));

/** @type {ReturnType<typeof throwCard> | null} */
let ownThrow = null;

/** @type {typeof playSound} */
function playEventSound(name, step) {
  if (!isSkipping()) playSound(name, step);
}

/** @param {number} side */
const scoreBoxOf = (side) => get(`.side[data-side="${side}"]`);

/**
 * The player's own card starts to move at the tap, before the server has answered.
 * @param {Parameters<typeof throwCard>} details
 */
export function throwOwnCard(...details) {
  ownThrow = throwCard(...details);
  ownThrow.copy.classList.add("sending");
}

export function returnOwnCard() {
  if (ownThrow) {
    ownThrow.copy.remove();
    slotOf(ownThrow.card).classList.remove("open");
  }
  ownThrow = null;
  for (const each of findAll(".card.gone, .claiming")) each.classList.remove("gone", "claiming");
}

/** @param {GameEvent} event */
export async function animateEvent(event) {
  const saysScore = event.score && (event.kind !== "Played" || event.points);
  announce(saysScore ? `${event.text} ${event.score}.` : event.text);
  if (event.banter && isSettingOn("banter")) showBubble(...event.banter);
  await ANIMATIONS[event.kind]?.(event);
  if (!event.dialog) return;
  const closed = showDialog(event.dialog);
  // Against bots, the next hand waits for the dialog to close. People do not wait for each other.
  if (!("live" in stage.dataset)) await closed;
}

/** @type {Record<string, (event: GameEvent) => Promise<void> | void>} */
const ANIMATIONS = {
  async Played(event) {
    const own = ownThrow?.card === event.card ? ownThrow : null;
    if (own) ownThrow = null;
    else await pauseBetweenPlays();
    const { copy, landed } = own ?? throwCard(event.card, event.seat, event.targets, event.caida);
    copy.classList.remove("sending");
    find(`#seat-${event.seat} .backs i`)?.remove();
    showCaption(event.text);
    await landed;
    playEventSound(event.caida ? "slap" : "land");
    find(".slot.last .tag")?.remove();
    find(".slot.last")?.classList.remove("last");
    if (event.targets.length) return animateCapture(event, copy);
    slotOf(event.card).appendChild(createCard(event.card)).dataset.card = event.card;
    copy.remove();
  },

  async Claimed(event) {
    if (!find(".claiming")) await pauseBetweenPlays();
    showCaption(event.text);
    playEventSound("claim");
    get(".mesa").classList.add("claimed");
    const toast = showToast(event.toasts[0]);
    for (const card of event.cards) await flash(card);
    await toast;
    get(".mesa").classList.remove("claimed");
    await collectCards(event.cards, get(".pile", scoreBoxOf(event.side)));
  },

  async Counted(event) {
    await wait(500);
    showScores(event.scores);
  },

  async Dealt(event) {
    if (!event.afterSwap) {
      if (event.opensHand) for (const slot of findAll(".slot")) slot.replaceChildren();
      return;
    }
    const dealer = (
      find(".stock") ?? find(`#seat-${event.dealer} .avatar`)
    )?.getBoundingClientRect();
    if (!dealer?.width) return;
    playEventSound("deal");
    const cards = findAll(".hand .card").map((card, index) => {
      const from = {
        transform: transformBetween(card.getBoundingClientRect(), dealer),
        opacity: 0,
      };
      return animate(card, [from, {}], 300, { delay: index * 70 });
    });
    ignoreTaps(scaled(300 + cards.length * 70));
    find(".hand")?.classList.add("dealing");
    await Promise.all(cards);
    find(".hand")?.classList.remove("dealing");
  },

  RondaCalled: animateBonus,
  RondaCaught: animateBonus,
  FourOfAKind: animateBonus,
  ChicaWon: () => playEventSound("end"),
};

/** @param {string} text */
function showCaption(text) {
  find(".caption")?.replaceChildren(createElement("p", text.length > 120 ? "long" : "", text));
  document.dispatchEvent(new Event("table:text-added"));
}

/** @param {GameEvent} event */
async function animateBonus(event) {
  playEventSound("ronda");
  if (event.scores && !event.afterSwap) showScores(event.scores);
  await showToast(event.toasts[0]);
}

/** @param {string} card */
function flash(card) {
  const element = cardOnMesa(card);
  element?.classList.add("taken");
  return animate(element, [{}, { transform: "scale(1.16)", filter: "brightness(1.12)" }, {}], 300);
}

/**
 * @param {GameEvent} event
 * @param {Element} playedCard
 */
async function animateCapture(event, playedCard) {
  const toasts = [...event.toasts];
  const showNextToast = () => {
    const toast = toasts.shift();
    return toast && showToast(toast);
  };
  if (event.caida) {
    const shake = ["0", "5px", "-3px", "0"].map((y) => ({ translate: `0 ${y}` }));
    animate(find(".mesa"), shake, 220);
  }
  await Promise.all(event.targets.map(flash));
  const runToast = event.run.length ? showNextToast() : undefined;
  for (const [step, card] of event.run.entries()) {
    playEventSound("step", step);
    await flash(card);
  }
  await (runToast ?? wait(200));
  const bonusToast = showNextToast();
  if (event.points) await wait(300);
  if (event.limpia) animateLimpia();
  const pile = get(".pile", scoreBoxOf(event.side));
  await collectCards([...event.targets, ...event.run], pile, playedCard);
  if (event.piles) get("b", pile).textContent = String(event.piles[event.side]);
  showScores(event.scores);
  await bonusToast;
  for (const toast of toasts) await showToast(toast);
}

async function animateLimpia() {
  playEventSound("sweep");
  const { x, y, width, height } = get(".mesa").getBoundingClientRect();
  const light = effects.appendChild(createElement("div", "sweep"));
  Object.assign(light.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  await animate(light, { backgroundPositionX: ["100%", "0%"] }, 600);
  light.remove();
}

/** @param {number[]} scores */
function showScores(scores) {
  for (const [side, score] of scores.entries()) {
    const points = get(".points", scoreBoxOf(side));
    if (points.textContent === String(score)) continue;
    points.textContent = String(score);
    animate(points, [{}, { transform: "scale(1.6)" }, {}], 450);
  }
}
