// The page on which a player waits for rivals.

import { get } from "./dom.js";

const status = get("#wait");
/** @type {HTMLFormElement} */
const stopForm = get("#stop");

// The server seats a player without asking only while this page is visible.
status.addEventListener("htmx:configRequest", ({ detail }) => {
  if (document.visibilityState === "hidden") detail.parameters.hidden = 1;
});
addEventListener("pagehide", () => {
  navigator.sendBeacon(status.dataset.alive ?? "", new FormData(stopForm));
});

// After Stop, a poll can be answered before the next page arrives. Its redirect must not win.
stopForm.addEventListener("submit", () => {
  status.addEventListener("htmx:beforeOnLoad", (event) => {
    const redirect = event.detail.xhr.getResponseHeader("HX-Redirect");
    if (redirect?.includes("lapsed")) event.preventDefault();
  });
});

const title = document.title;
status.addEventListener("htmx:afterSwap", () => {
  const { called } = get("#seek-state").dataset;
  document.title = called ? `● ${called}` : title;
});
