// The dialogs for the count and the end of a chica. Each stays until it is closed, even after a reload.

import { findAll, get } from "../dom.js";
import { loadList, store } from "../storage.js";
import { ignoreTaps } from "./accidental-taps.js";
import { animate } from "./timing.js";

const container = get("#sheets");
let allClosed = Promise.resolve();
/**
 * Dialogs that a script closed, and that the player therefore has not dismissed.
 * @type {WeakSet<HTMLDialogElement>}
 */
const cancelled = new WeakSet();

/** @type {() => HTMLDialogElement[]} */
export const dialogsOnPage = () =>
  /** @type {HTMLDialogElement[]} */ ([...container.children]).reverse();

/**
 * Resolves when this dialog, and every earlier one, has been closed.
 * @param {HTMLDialogElement} dialog
 */
export function showDialog(dialog) {
  allClosed = allClosed.then(() => showUntilClosed(dialog));
  return allClosed;
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<void> | void}
 */
function showUntilClosed(dialog) {
  const { key = "" } = dialog.dataset;
  // A table without a code, such as a lesson's, shows its dialogs every time.
  const isShownOnce = !key.startsWith("-");
  if (isShownOnce && loadList("dismissed").includes(key)) return dialog.remove();
  dialog.removeAttribute("open");
  get("form", dialog).setAttribute("method", "dialog");
  container.append(dialog);
  // A modal dialog would take the keyboard from a player who is typing in the chat.
  if (document.activeElement?.matches(".chat input")) {
    dialog.classList.add("beside");
    dialog.setAttribute("open", "");
  } else dialog.showModal();
  ignoreTaps();
  document.dispatchEvent(new Event("table:text-added"));
  for (const [index, card] of findAll(".chant b", dialog).entries()) {
    animate(card, [{ transform: "translateY(-1em) scale(0)" }, {}], 200, {
      delay: 350 + index * 260,
    });
  }
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      if (isShownOnce && !cancelled.has(dialog))
        store("dismissed", [...loadList("dismissed").slice(-50), key]);
      dialog.remove();
      ignoreTaps();
      document.dispatchEvent(new Event("table:dismissed"));
      resolve();
    });
  });
}

/** For a match that has gone back to an earlier move: its dialogs must be shown again later. */
export function resetDialogs() {
  store("dismissed", []);
  for (const dialog of dialogsOnPage()) {
    cancelled.add(dialog);
    dialog.close();
  }
}
