// Moving cards. They are copies, so the table under them can be swapped at any time.

import { find, findAll, get } from "../dom.js";
import { cardOnMesa, effects, slotOf, stage } from "./elements.js";
import { animate } from "./timing.js";

const SVG = "http://www.w3.org/2000/svg";
const SLIDE_MS = 240;

/** @param {Element} element */
const rectOf = (element) => element.getBoundingClientRect();

/** @param {string} card */
export function createCard(card) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "card");
  svg.setAttribute("viewBox", "0 0 200 300");
  svg.setAttribute("aria-hidden", "true");
  const use = svg.appendChild(document.createElementNS(SVG, "use"));
  use.setAttribute("href", `${stage.dataset.sprite}#${card}`);
  return svg;
}

/**
 * The CSS transform that moves and scales one rectangle onto another.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export function transformBetween(from, to) {
  const x = to.x + to.width / 2 - (from.x + from.width / 2);
  const y = to.y + to.height / 2 - (from.y + from.height / 2);
  return `translate(${x}px, ${y}px) scale(${to.width / from.width})`;
}

/**
 * @param {string} card
 * @param {{x: number, y: number, width: number}} position
 */
function addCopy(card, { x, y, width }) {
  const copy = effects.appendChild(createCard(card));
  Object.assign(copy.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  return copy;
}

function cardPositions() {
  return findAll(".mesa [data-card]").map((card) => {
    const holder = card.closest(".slot") ?? card;
    return { card: card.dataset.card, holder, rect: rectOf(holder) };
  });
}

/**
 * Changes the page, and slides the cards on the mesa to their new places.
 * @param {() => void} change
 */
export function slideCards(change) {
  const before = new Map(cardPositions().map((position) => [position.card, position]));
  change();
  for (const { card, holder, rect } of cardPositions()) {
    const old = before.get(card);
    if (!old) continue;
    const [x, y] = [old.rect.x - rect.x, old.rect.y - rect.y];
    if (Math.hypot(x, y) >= 1)
      animate(holder, [{ transform: `translate(${x}px, ${y}px)` }, {}], SLIDE_MS);
  }
}

/**
 * Moves a card from a seat to the mesa: onto the cards that it takes, or else to an empty slot.
 * @param {string} card
 * @param {number} seat
 * @param {string[]} targets
 * @param {boolean} isCaida
 */
export function throwCard(card, seat, targets, isCaida) {
  const inHand = find(`:is(.hand, .shown) [data-card="${card}"]`);
  const from = rectOf(inHand ?? get(`#seat-${seat} .avatar`));
  if (!targets.length) slideCards(() => slotOf(card).classList.add("open"));
  const slot = rectOf(slotOf(targets.at(-1) ?? card));
  const shift = targets.length ? slot.width * 0.2 : 0;
  const copy = addCopy(card, {
    x: slot.x + shift * 0.6,
    y: slot.y + shift * 1.6,
    width: slot.width,
  });
  const start = { transform: transformBetween(rectOf(copy), from) };
  copy.style.transform = targets.length ? "rotate(8deg)" : "none";
  const end = { transform: copy.style.transform };
  inHand?.classList.add("gone");
  const raised = {
    transform: "translateY(-35%) scale(1.7) rotate(-10deg)",
    offset: 0.7,
    easing: "ease-in",
  };
  const landed = isCaida
    ? animate(copy, [start, raised, end], 480)
    : animate(copy, [start, end], 320);
  return { card, copy, landed };
}

/**
 * Moves captured cards from the mesa to a pile.
 * @param {string[]} cards
 * @param {Element} pile
 * @param {Element[]} played The copy of the card that takes them. A claim has none.
 */
export async function collectCards(cards, pile, ...played) {
  const copies = cards.map((card) => {
    const original = cardOnMesa(card);
    const copy = addCopy(card, rectOf(original ?? slotOf(card)));
    // The slot keeps its space for now, so that the other cards move only afterwards.
    original?.parentElement?.classList.add("open");
    original?.parentElement?.replaceChildren();
    return copy;
  });
  effects.append(...played);
  const animations = [...copies, ...played].map(async (copy, index) => {
    const end = { transform: transformBetween(rectOf(copy), rectOf(pile)), opacity: 0.6 };
    await animate(copy, [{}, end], 340, { delay: index * 45, easing: "ease-in", fill: "both" });
    copy.remove();
  });
  await Promise.all(animations);
}

export function removeMovingCards() {
  for (const copy of findAll(".card, .sweep", effects)) copy.remove();
}
