// The count, and the end of a chica: each stays up until it is dismissed, also across a reload.

import { remember, remembered } from "../storage.js";
import { unsettle } from "./guard.js";
import { animate } from "./pace.js";

const holder = document.getElementById("sheets");
let shown = Promise.resolve();

// Resolves when this sheet, and every earlier one, has been dismissed.
export function showSheet(sheet) {
  shown = shown.then(() => untilDismissed(sheet));
  return shown;
}

function untilDismissed(sheet) {
  const { key } = sheet.dataset;
  // A table without a code, such as a lesson's, shows its sheets every time.
  const isKept = !key.startsWith("-");
  if (isKept && remembered("dismissed", []).includes(key)) return sheet.remove();
  sheet.removeAttribute("open");
  sheet.querySelector("form").method = "dialog";
  holder.append(sheet);
  // Someone who is typing keeps the keyboard, and the sheet comes up beside them.
  if (document.activeElement.matches(".chat input")) {
    sheet.classList.add("beside");
    sheet.setAttribute("open", "");
  } else sheet.showModal();
  unsettle();
  document.dispatchEvent(new Event("table:worded"));
  sheet.querySelectorAll(".chant b").forEach((card, index) => {
    animate(card, [{ transform: "translateY(-1em) scale(0)" }, {}], 200, { delay: 350 + index * 260 });
  });
  return new Promise((resolve) => {
    sheet.addEventListener("close", () => {
      if (isKept && !sheet.isVoid) remember("dismissed", [...remembered("dismissed", []).slice(-50), key]);
      sheet.remove();
      unsettle();
      document.dispatchEvent(new Event("table:dismissed"));
      resolve();
    });
  });
}

// The match has gone back, so its counts are yet to come, and to be shown.
export function closeSheets() {
  remember("dismissed", []);
  for (const sheet of holder.children) Object.assign(sheet, { isVoid: true }).close();
}

export const sheetsOnPage = () => [...holder.children].reverse();
