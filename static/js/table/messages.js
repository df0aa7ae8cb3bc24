// Words over the table: toasts, speech, notices, and what a screen reader hears.

import { effects, element, find, findAll, table } from "./dom.js";
import { scaled, wait } from "./pace.js";

const announcer = document.getElementById("announcer");
const notices = document.getElementById("notices");

export function announce(text) {
  if (!text) return;
  announcer.append(element("p", "", text));
  while (announcer.children.length > 12) announcer.firstChild.remove();
}

// Drawers and sheets are in the top layer, where whatever was shown last is in front.
export function raiseNotices() {
  if (!notices.showPopover) return;
  notices.popover = "manual";
  notices.style.top = `${Math.max(0, find(".cloth").getBoundingClientRect().top) + 6}px`;
  notices.togglePopover(false);
  notices.showPopover();
}
raiseNotices();
addEventListener("resize", raiseNotices);
for (const drawer of findAll(".drawer")) drawer.addEventListener("toggle", raiseNotices);

export function clearNotices() {
  for (const old of notices.querySelectorAll(".notice:not([id])")) old.remove();
}

export function notice(text) {
  raiseNotices();
  clearNotices();
  const line = notices.appendChild(element("p", "notice", text));
  setTimeout(() => line.remove(), 6000);
}
for (const line of notices.querySelectorAll(".notice:not([id])")) setTimeout(() => line.remove(), 8000);

export const clearToast = () => effects.querySelector(".toast")?.remove();

export async function toast({ kind, title, detail }) {
  clearToast();
  if (document.hidden) return;
  const box = element("div", `toast ${kind}`, detail);
  if (title) box.prepend(element("b", "", title));
  const place = (find(".caption") ?? table()).getBoundingClientRect();
  Object.assign(box.style, { left: `${place.x + place.width / 2}px`, top: `${place.y + place.height / 2}px` });
  effects.append(box);
  const reading = ["note", "ronda", "claim"].includes(kind) ? 1500 : 950;
  setTimeout(() => box.remove(), Math.max(700, scaled(reading + 250)));
  await wait(reading);
}

// What a bubble would rather not lie on, and how much so.
const IN_THE_WAY = {
  ".portrait, .who, .marks > *, .stock, .slot .card, .held, .bubble, .chair, #result": 400,
  ".caption p, .side, .status p": 8,
  ".mesa, .tools .tool": 1,
};

// The free place that is nearest to the speaker.
function placeFor({ width, height }, speaker) {
  const things = Object.entries(IN_THE_WAY).flatMap(([selector, weight]) =>
    findAll(selector).map((each) => [each.getBoundingClientRect(), weight]),
  );
  let best = { cost: Infinity, x: 4, y: 4 };
  for (let y = 4; y + height < innerHeight; y += 4) {
    for (let x = 4; x + width < innerWidth; x += 8) {
      const dx = Math.max(speaker.left - x - width, x - speaker.right, 0);
      let cost = 12 * Math.hypot(dx, y + height / 2 - (speaker.top + speaker.height / 2));
      for (const [{ left, right, top, bottom }, weight] of things) {
        const across = Math.min(right + 3, x + width) - Math.max(left - 3, x);
        const down = Math.min(bottom + 3, y + height) - Math.max(top - 3, y);
        if (across > 0 && down > 0) cost += across * down * weight;
      }
      if (cost < best.cost) best = { cost, x, y };
    }
  }
  return best;
}

export function speak(seat, text, name = find(`#seat-${seat} .who`)?.textContent) {
  effects.querySelector(`.bubble[data-by="${seat}"]`)?.remove();
  const bubble = effects.appendChild(element("p", "bubble"));
  bubble.append(element("bdi", "speaker", name), " ", element("bdi", "said", text));
  bubble.dataset.by = seat;
  const speaker = (find(`#seat-${seat} .avatar`) ?? find(".bar")).getBoundingClientRect();
  bubble.style.left = "-100vw";
  const { x, y } = placeFor({ width: bubble.offsetWidth, height: bubble.offsetHeight }, speaker);
  Object.assign(bubble.style, { left: `${x}px`, top: `${y}px` });
  setTimeout(() => bubble.remove(), 2500 + text.length * 40);
}
