// The count, and the end of a chica: each stays up until it is dismissed, also across a reload.

import { remember, remembered } from "./dom.js";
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
  sheet.showModal();
  sheet.querySelectorAll(".chant b").forEach((card, index) => {
    animate(card, [{ transform: "translateY(-1em) scale(0)" }, {}], 200, { delay: 350 + index * 260 });
  });
  return new Promise((resolve) => {
    sheet.addEventListener("close", () => {
      if (isKept) remember("dismissed", [...remembered("dismissed", []).slice(-50), key]);
      sheet.remove();
      document.dispatchEvent(new Event("table:dismissed"));
      resolve();
    });
  });
}

export const sheetsOnPage = () => [...holder.children].reverse();
