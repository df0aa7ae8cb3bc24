// Acts out one event on the table as it stood before it. The server has said what happened.

import { effects, element, find, findAll, onMesa, setting, slotOf, stage } from "./dom.js";
import { unsettle } from "./guard.js";
import { carryOff, drawn, launch, towards } from "./flights.js";
import { announce, speak, toast } from "./messages.js";
import { animate, isHurrying, scaled, wait } from "./pace.js";
import { showSheet } from "./sheets.js";
import { sound } from "./sound.js";

// Between one play and the next, however quickly the server sent them.
const PAUSE_MS = 550;
let shownAt = -Infinity;
document.addEventListener("table:shown", () => (shownAt = performance.now()));

let ownFlight = null;
const heard = (name, detail) => isHurrying() || sound(name, detail);
const plaque = (side) => find(`.side[data-side="${side}"]`);

// The player's own card leaves at the tap, before the server has answered.
export function launchOwn(card, seat, targets, slap) {
  ownFlight = launch(card, seat, targets, slap);
}

export function recallOwn() {
  if (ownFlight) {
    ownFlight.copy.remove();
    slotOf(ownFlight.card)?.classList.remove("open");
    unsettle();
  }
  ownFlight = null;
  for (const each of findAll(".card.gone, .claiming")) each.classList.remove("gone", "claiming");
}

export async function perform(beat) {
  announce(beat.text + (beat.score && (beat.kind !== "Played" || beat.points) ? ` ${beat.score}.` : ""));
  if (beat.banter && setting("banter")) speak(...beat.banter);
  await ACTS[beat.kind]?.(beat);
  if (!beat.sheet) return;
  const dismissed = showSheet(beat.sheet);
  // Against bots the next hand waits to be seen. People do not wait for each other.
  if (!("live" in stage.dataset)) await dismissed;
}

const ACTS = {
  async Played(beat) {
    const own = ownFlight?.card === beat.card && ownFlight;
    if (own) ownFlight = null;
    else await wait(PAUSE_MS - (performance.now() - shownAt));
    const { copy, landed } = own || launch(beat.card, beat.seat, beat.targets, beat.caida);
    find(`#seat-${beat.seat} .backs i`)?.remove();
    caption(beat);
    await landed;
    heard(beat.caida ? "slap" : "land");
    find(".slot.last .tag")?.remove();
    find(".slot.last")?.classList.remove("last");
    if (beat.targets.length) return capture(beat, copy);
    slotOf(beat.card).appendChild(drawn(beat.card)).dataset.card = beat.card;
    copy.remove();
  },

  async Claimed(beat) {
    if (!find(".claiming")) await wait(PAUSE_MS - (performance.now() - shownAt));
    caption(beat);
    heard("claim");
    find(".mesa").classList.add("claimed");
    const shout = toast(beat.toasts[0]);
    for (const card of beat.cards) await flash(card);
    await shout;
    find(".mesa").classList.remove("claimed");
    await carryOff(beat.cards, plaque(beat.side).querySelector(".pile"));
  },

  async Counted(beat) {
    await wait(500);
    showScores(beat.scores);
  },

  async Dealt(beat) {
    if (!beat.afterSwap) {
      if (beat.opensHand) for (const slot of findAll(".slot")) slot.replaceChildren();
      return;
    }
    const dealer = (find(".stock") ?? find(`#seat-${beat.dealer} .avatar`))?.getBoundingClientRect();
    if (!dealer?.width) return;
    heard("deal");
    const cards = findAll(".hand .card").map((card, index) => {
      const from = { transform: towards(card.getBoundingClientRect(), dealer), opacity: 0 };
      return animate(card, [from, {}], 300, { delay: index * 70 });
    });
    unsettle(scaled(300 + cards.length * 70));
    find(".hand")?.classList.add("dealing");
    await Promise.all(cards);
    find(".hand")?.classList.remove("dealing");
  },

  RondaCalled: called,
  RondaCaught: called,
  FourOfAKind: called,
  ChicaWon: () => heard("end"),
};

function caption({ text }) {
  find(".caption")?.replaceChildren(element("p", text.length > 120 ? "long" : "", text));
  document.dispatchEvent(new Event("table:worded"));
}

async function called(beat) {
  heard("ronda");
  if (beat.scores && !beat.afterSwap) showScores(beat.scores);
  await toast(beat.toasts[0]);
}

function flash(card) {
  onMesa(card)?.classList.add("taken");
  return animate(onMesa(card), [{}, { transform: "scale(1.16)", filter: "brightness(1.12)" }, {}], 300);
}

async function capture(beat, copy) {
  const toasts = [...beat.toasts];
  if (beat.caida) animate(find(".mesa"), ["0", "5px", "-3px", "0"].map((y) => ({ translate: `0 ${y}` })), 220);
  await Promise.all(beat.targets.map(flash));
  const climbing = beat.run.length && toast(toasts.shift());
  for (const [step, card] of beat.run.entries()) {
    heard("step", step);
    await flash(card);
  }
  await (climbing || wait(200));
  const calling = toasts.length && toast(toasts.shift());
  if (beat.points) await wait(300);
  if (beat.limpia) sweep();
  const side = plaque(beat.side);
  await carryOff([...beat.targets, ...beat.run], side.querySelector(".pile"), copy);
  if (beat.piles) side.querySelector(".pile b").textContent = beat.piles[beat.side];
  showScores(beat.scores);
  await calling;
  for (const next of toasts) await toast(next);
}

async function sweep() {
  heard("sweep");
  const { x, y, width, height } = find(".mesa").getBoundingClientRect();
  const light = effects.appendChild(element("div", "sweep"));
  Object.assign(light.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  await animate(light, { backgroundPositionX: ["100%", "0%"] }, 600);
  light.remove();
}

function showScores(scores) {
  scores.forEach((score, side) => {
    const points = plaque(side).querySelector(".points");
    if (points.textContent === String(score)) return;
    points.textContent = score;
    animate(points, [{}, { transform: "scale(1.6)" }, {}], 450);
  });
}
