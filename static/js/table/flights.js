// Cards in the air. They are copies, so the table under them can be swapped at any time.

import { effects, find, findAll, onMesa, slotOf, stage } from "./dom.js";
import { animate } from "./pace.js";

const SVG = "http://www.w3.org/2000/svg";
const box = (element) => element.getBoundingClientRect();

export function drawn(card) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "card");
  svg.setAttribute("viewBox", "0 0 200 300");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${stage.dataset.sprite}#${card}`);
  return svg;
}

// The transform that puts something at `here` over `there`, at that size.
export function towards(here, there) {
  const x = there.x + there.width / 2 - (here.x + here.width / 2);
  const y = there.y + there.height / 2 - (here.y + here.height / 2);
  return `translate(${x}px, ${y}px) scale(${there.width / here.width})`;
}

function hovering(card, { x, y, width }) {
  const copy = effects.appendChild(drawn(card));
  Object.assign(copy.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  return copy;
}

export const SLIDE_MS = 240;

// Makes a change, and slides the cards that it shifts to their new places.
export function sliding(change) {
  const places = () => findAll(".mesa [data-card], .hand [data-card]").map((card) => [card.dataset.card, card.closest(".slot, .held")]);
  const before = new Map(places().map(([card, place]) => [card, { ...box(place).toJSON(), kind: place.classList[0] }]));
  change();
  for (const [card, place] of places()) {
    const [was, is] = [before.get(card), box(place)];
    if (was?.kind !== place.classList[0] || Math.hypot(was.x - is.x, was.y - is.y) < 1) continue;
    animate(place, [{ transform: `translate(${was.x - is.x}px, ${was.y - is.y}px)` }, {}], SLIDE_MS);
  }
}

// A card leaves a seat. It lands askew on what it takes, or else the others make room for it.
export function launch(card, seat, targets, slap = false) {
  const inHand = find(`:is(.hand, .shown) [data-card="${card}"]`);
  const from = box(inHand ?? find(`#seat-${seat} .avatar`));
  if (!targets.length) sliding(() => slotOf(card).classList.add("open"));
  const place = box(slotOf(targets.at(-1) ?? card));
  const shift = targets.length ? place.width * 0.2 : 0;
  const copy = hovering(card, { x: place.x + shift * 0.6, y: place.y + shift * 1.6, width: place.width });
  const start = towards(box(copy), from);
  copy.style.transform = targets.length ? "rotate(8deg)" : "none";
  inHand?.classList.add("gone");
  const raised = slap ? [{ transform: "translateY(-35%) scale(1.7) rotate(-10deg)", offset: 0.7, easing: "ease-in" }] : [];
  const landed = animate(copy, [{ transform: start }, ...raised, { transform: copy.style.transform }], slap ? 480 : 320);
  return { card, copy, landed };
}

// `played` is the card that takes them, which is already in the air. A claim has none.
export async function carryOff(cards, destination, ...played) {
  const copies = cards.map((card) => {
    const lying = onMesa(card);
    const lifted = hovering(card, box(lying ?? slotOf(card)));
    // The rest close up afterwards.
    lying?.parentElement.classList.add("open");
    lying?.parentElement.replaceChildren();
    return lifted;
  });
  effects.append(...played);
  const flights = [...copies, ...played].map(async (each, index) => {
    const away = { transform: towards(box(each), box(destination)), opacity: 0.6 };
    await animate(each, [{}, away], 340, { delay: index * 45, easing: "ease-in", fill: "both" });
    each.remove();
  });
  await Promise.all(flights);
}

export function groundAll() {
  for (const copy of effects.querySelectorAll(".card, .sweep")) copy.remove();
}
