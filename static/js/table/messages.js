// Text over the table: toasts, speech bubbles, notices, and announcements for screen readers.

import { createElement, find, findAll, get } from "../dom.js";
import { effects, table } from "./elements.js";
import { scaled, wait } from "./timing.js";

const announcer = get("#announcer");
const notices = get("#notices");
const temporaryNotices = () => findAll(".notice:not([id])", notices);

/** @param {string | undefined} text */
export function announce(text) {
  if (!text) return;
  announcer.append(createElement("p", "", text));
  while (announcer.children.length > 12) announcer.firstChild?.remove();
}

// Notices and notifications go at the top of the cloth, and end above the mesa.
function placeNotices() {
  const top = Math.max(0, get(".cloth").getBoundingClientRect().top);
  const room = (find(".mesa")?.getBoundingClientRect().top ?? 0) - top;
  const { style } = document.documentElement;
  style.setProperty("--notice-top", `${top}px`);
  style.setProperty("--notice-room", room > 0 ? `${room}px` : null);
}
new ResizeObserver(placeNotices).observe(get(".cloth"));
addEventListener("scroll", placeNotices);
document.addEventListener("table:shown", placeNotices);

// Drawers and dialogs are in the browser's top layer, where the last one shown is in front.
function bringNoticesToFront() {
  notices.popover = "manual";
  notices.togglePopover(false);
  notices.showPopover();
}
bringNoticesToFront();
for (const drawer of findAll(".drawer")) drawer.addEventListener("toggle", bringNoticesToFront);

export function clearNotices() {
  for (const notice of temporaryNotices()) notice.remove();
}

/** @param {string | undefined} text */
export function showNotice(text) {
  bringNoticesToFront();
  clearNotices();
  const notice = notices.appendChild(createElement("p", "notice", text));
  setTimeout(() => notice.remove(), 6000);
}
for (const notice of temporaryNotices()) setTimeout(() => notice.remove(), 8000);

// Only one is shown at a time, and a notification may be a call that cannot wait.
document.addEventListener("notifications:added", clearNotices);
notices.addEventListener("click", clearNotices);

export const clearToast = () => find(".toast", effects)?.remove();

/** @param {Toast} toast */
export async function showToast({ kind, title, detail }) {
  clearToast();
  if (document.hidden) return;
  const toast = createElement("div", `toast ${kind}`, detail);
  if (title) toast.prepend(createElement("b", "", title));
  const { x, y, width, height } = (find(".caption") ?? table()).getBoundingClientRect();
  Object.assign(toast.style, { left: `${x + width / 2}px`, top: `${y + height / 2}px` });
  effects.append(toast);
  const readingMs = ["note", "ronda", "claim"].includes(kind) ? 1500 : 950;
  setTimeout(() => toast.remove(), Math.max(700, scaled(readingMs + 250)));
  await wait(readingMs);
}

// What a speech bubble should not cover, with the cost of each covered pixel.
const OVERLAP_COSTS = {
  ".portrait, .who, .marks > *, .stock, .slot .card, .held, .bubble, .chair, #result": 400,
  ".caption p, .side, .status p": 8,
  ".mesa, .tools .tool": 1,
};

/**
 * The free position that is nearest to the speaker.
 * @param {HTMLElement} bubble
 * @param {DOMRect} speaker
 */
function findPosition({ offsetWidth: width, offsetHeight: height }, speaker) {
  const obstacles = Object.entries(OVERLAP_COSTS).flatMap(([selector, weight]) =>
    findAll(selector).map((each) => ({ rect: each.getBoundingClientRect(), weight })),
  );
  let best = { cost: Infinity, x: 4, y: 4 };
  for (let y = 4; y + height < innerHeight; y += 4) {
    for (let x = 4; x + width < innerWidth; x += 8) {
      const dx = Math.max(speaker.left - x - width, x - speaker.right, 0);
      let cost = 12 * Math.hypot(dx, y + height / 2 - (speaker.top + speaker.height / 2));
      for (const { rect, weight } of obstacles) {
        const across = Math.min(rect.right + 3, x + width) - Math.max(rect.left - 3, x);
        const down = Math.min(rect.bottom + 3, y + height) - Math.max(rect.top - 3, y);
        if (across > 0 && down > 0) cost += across * down * weight;
      }
      if (cost < best.cost) best = { cost, x, y };
    }
  }
  return best;
}

/**
 * @param {number | string} seat
 * @param {string} text
 */
export function showBubble(seat, text, name = find(`#seat-${seat} .who`)?.textContent) {
  find(`.bubble[data-by="${seat}"]`, effects)?.remove();
  const bubble = effects.appendChild(createElement("p", "bubble"));
  bubble.append(createElement("bdi", "speaker", name), " ", createElement("bdi", "said", text));
  bubble.dataset.by = String(seat);
  const speaker = (find(`#seat-${seat} .avatar`) ?? get(".bar")).getBoundingClientRect();
  bubble.style.left = "-100vw";
  const { x, y } = findPosition(bubble, speaker);
  Object.assign(bubble.style, { left: `${x}px`, top: `${y}px` });
  setTimeout(() => bubble.remove(), 4000 + text.length * 70);
}
