// One tap is one call, and a call that got nowhere says so.

import "./awake.js";

const DOUBLE_TAP_MS = 500;

const live = document.getElementById("live");
const unsent = document.getElementById("unsent");
let lastTap = -Infinity;

live.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("button")) return;
    if (event.timeStamp - lastTap >= DOUBLE_TAP_MS) return (lastTap = event.timeStamp);
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

live.addEventListener("htmx:beforeSend", ({ target }) => target !== live && live.classList.add("sending"));
live.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  live.classList.remove("sending");
  unsent.hidden = Boolean(detail.successful);
});
