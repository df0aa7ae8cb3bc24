// Runs on every page. Every form also works without it.

import "./clipboard.js";
import "./new-match.js";
import "./notifications.js";
import "./settings.js";
import { closest, get, targetOf } from "./dom.js";

const DOUBLE_SUBMIT_MS = 2000;
const isReloadable = "reloadable" in document.documentElement.dataset;

// Once the page has loaded, the line is free for the files of the page that is likely to come next.
// Safari ignores <link rel="prefetch">. With `keepalive`, a download goes on into the next page.
addEventListener("load", async () => {
  const urls = document.body.dataset.prefetch?.split(" ") ?? [];
  const download = (/** @type {string} */ url) =>
    fetch(url, { keepalive: true, priority: "low" }).then((response) => response.blob());
  await Promise.allSettled(urls.map(download));
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
});

// On Back, WebKit shows the page as it was left, even if the server forbade caching.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && isReloadable) location.reload();
});

// This page is the response to a POST. Replacing its history entry makes Back use a GET. Otherwise
// the browser would show an error and offer to send the form again.
if (!isReloadable) {
  const forgetPost = () => history.replaceState(null, "", location.href);
  document.addEventListener("submit", forgetPost);
  document.addEventListener("click", (event) => closest(event, "a") && forgetPost());
}

// The button that shows or hides a password.
document.addEventListener("click", (event) => {
  const button = closest(event, "[data-unmasks]");
  if (!button) return;
  /** @type {HTMLInputElement} */
  const field = get(`#${button.dataset.unmasks}`);
  button.ariaPressed = String(field.type === "password");
  field.type = field.type === "password" ? "text" : "password";
});

// A form that leaves the page is sent once, however often it is tapped.
/** @type {WeakMap<HTMLFormElement, number>} */
const submittedAt = new WeakMap();
document.addEventListener("submit", (event) => {
  /** @type {HTMLFormElement} */
  const form = targetOf(event);
  if (event.defaultPrevented || form.method !== "post") return;
  const elapsed = event.timeStamp - (submittedAt.get(form) ?? -Infinity);
  if (elapsed < DOUBLE_SUBMIT_MS) event.preventDefault();
  else submittedAt.set(form, event.timeStamp);
});
