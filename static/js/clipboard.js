// The Copy and Share buttons.

import { closest, createElement } from "./dom.js";

const notCopiedText = document.body.dataset.notCopied ?? "";
document.documentElement.classList.toggle("can-share", "share" in navigator);

/**
 * Resolves to whether the text is on the clipboard.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A home network uses plain HTTP, where the clipboard API does not exist.
    const field = createElement("textarea", "unseen", text);
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    (focused.closest("dialog, [popover]") ?? document.body).append(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    focused.focus();
    return isCopied;
  }
}

/**
 * @param {HTMLElement} button
 * @param {string} text
 */
function showTextToCopy(button, text) {
  if (button.nextElementSibling?.matches(".by-hand")) button.nextElementSibling.remove();
  const field = createElement("textarea", "by-hand", text);
  field.readOnly = true;
  field.ariaLabel = notCopiedText;
  button.after(field);
  field.select();
}

document.addEventListener("click", async (event) => {
  const button = closest(event, "[data-copy], [data-share]");
  if (!button) return;
  const { share, copy: text = "", done = "" } = button.dataset;
  if (share) {
    navigator.share({ text: share }).catch(() => {});
    return;
  }
  const isCopied = await copy(text);
  button.dataset.label ??= button.textContent;
  const { label } = button.dataset;
  button.setAttribute("aria-live", "polite");
  button.textContent = isCopied ? done : notCopiedText;
  if (!isCopied) showTextToCopy(button, text);
  setTimeout(() => button.replaceChildren(label), isCopied ? 2000 : 5000);
});
