// Small comforts on every page. Each form also works without them.

import "./calls.js";
import "./new-match.js";
import "./settings.js";

document.documentElement.classList.toggle("can-share", "share" in navigator);
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

// On Back, WebKit shows the page as it was left, whatever the server said about keeping it.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && "reloadable" in document.documentElement.dataset) location.reload();
});

// Once the answer to a form is left, Back fetches its address afresh, where the browser would
// otherwise show an error and offer to send the form again.
if (!("reloadable" in document.documentElement.dataset)) {
  const forgetTheForm = () => history.replaceState(null, "", location.href);
  document.addEventListener("submit", forgetTheForm);
  document.addEventListener("click", ({ target }) => target.closest("a") && forgetTheForm());
}

// Resolves to whether it is on the clipboard.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A home network is plain HTTP, where the clipboard API does not exist.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    const focused = document.activeElement;
    (focused.closest("dialog, [popover]") ?? document.body).append(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    focused.focus();
    return isCopied;
  }
}

function offerByHand(button) {
  if (!button.nextElementSibling?.matches(".by-hand")) button.after(Object.assign(document.createElement("textarea"), { className: "by-hand", readOnly: true }));
  Object.assign(button.nextElementSibling, { value: button.dataset.copy, ariaLabel: document.body.dataset.notCopied }).select();
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  if (button.dataset.share) return navigator.share({ text: button.dataset.share }).catch(() => {});
  const isCopied = await copy(button.dataset.copy);
  button.dataset.label ??= button.textContent;
  button.setAttribute("aria-live", "polite");
  button.textContent = isCopied ? button.dataset.done : document.body.dataset.notCopied;
  if (!isCopied) offerByHand(button);
  setTimeout(() => (button.textContent = button.dataset.label), isCopied ? 2000 : 5000);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-unmasks]");
  if (!button) return;
  const field = document.getElementById(button.dataset.unmasks);
  button.ariaPressed = field.type === "password";
  field.type = field.type === "password" ? "text" : "password";
});

// A form that leaves the page is sent once, however often it is tapped.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - form.sentAt < 2000) event.preventDefault();
  else form.sentAt = event.timeStamp;
});
