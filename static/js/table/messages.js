// Words over the table: toasts, speech, notices, and what a screen reader hears.

import { effects, element, find, table } from "./dom.js";
import { scaled, wait } from "./pace.js";

const announcer = document.getElementById("announcer");
const notices = document.getElementById("notices");

export function announce(text) {
  if (!text) return;
  announcer.append(element("p", "", text));
  while (announcer.children.length > 12) announcer.firstChild.remove();
}

export function notice(text) {
  for (const old of notices.querySelectorAll(".notice:not([id])")) old.remove();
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
  const reading = kind === "note" || kind === "ronda" ? 1500 : 950;
  setTimeout(() => box.remove(), Math.max(700, scaled(reading + 250)));
  await wait(reading);
}

export function speak(seat, text) {
  const portrait = find(`#seat-${seat} .avatar`)?.getBoundingClientRect();
  if (!portrait?.width) return;
  effects.querySelector(`.bubble[data-by="${seat}"]`)?.remove();
  const bubble = effects.appendChild(element("bdi", "bubble", text));
  bubble.dataset.by = seat;
  // Beside the speaker, on whichever side has more room, and never over their face.
  const [roomLeft, roomRight] = [portrait.left - 12, innerWidth - portrait.right - 12];
  bubble.style.maxWidth = `min(16rem, ${Math.max(roomLeft, roomRight)}px)`;
  const isBefore = bubble.classList.toggle("before", roomRight <= roomLeft + 1);
  const left = isBefore ? portrait.left - bubble.offsetWidth - 8 : portrait.right + 8;
  const top = Math.min(portrait.top, innerHeight - bubble.offsetHeight - 8);
  Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  setTimeout(() => bubble.remove(), 2500 + text.length * 40);
}
