// Wires the table together. A response with a `Table-Update` header goes through the director.

import { launchOwn, recallOwn } from "./beats.js";
import { stopChoosing } from "./choosing.js";
import { poll, stayConnected, tab } from "./connection.js";
import { begin, isPerforming, latest, receive, shownPly } from "./director.js";
import { cardsIn, find, findAll, stage, table } from "./dom.js";
import { announce, notice } from "./messages.js";
import { hurry } from "./pace.js";
import "./talk.js";
import "./timers.js";

// The second half of a double tap neither skips the play nor plays a card that has just appeared.
const DOUBLE_TAP_MS = 350;
let skippedAt = -Infinity;
let playedAt = -Infinity;
const isLive = "url" in stage.dataset;

stage.addEventListener("htmx:confirm", (event) => {
  const { elt: form, triggeringEvent } = event.detail;
  if (form.id !== "hand") return;
  const button = triggeringEvent.submitter;
  if (find(".card.gone") || performance.now() - skippedAt < DOUBLE_TAP_MS) return event.preventDefault();
  const [card] = button.value.split(":");
  stopChoosing();
  launchOwn(card, table().dataset.seat, cardsIn(button.dataset.targets), "caida" in button.dataset);
  playedAt = performance.now();
});

stage.addEventListener("click", ({ target, defaultPrevented }) => {
  const isControl = defaultPrevented || target.closest("a, button, summary, input, select, dialog, .drawer");
  if (isControl || !isPerforming() || performance.now() - playedAt < DOUBLE_TAP_MS) return;
  skippedAt = performance.now();
  hurry(true);
});

stage.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") Object.assign(detail.parameters, { since: latest.ply, version: latest.version, tab });
  else if (detail.target.id === "log-body") detail.parameters.since = shownPly();
});

stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || !detail.xhr.getResponseHeader("Table-Update")) return;
  detail.shouldSwap = false;
  receive(detail.serverResponse, { rewind: "replay" in stage.dataset });
});

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  stage.addEventListener(failure, ({ target, detail: { xhr } }) => {
    if ("quiet" in target.dataset) return;
    const isSentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    notice(isSentence ? xhr.responseText : stage.dataset.failed);
    recallOwn();
    // The move may have been saved, and only its answer lost.
    if (isLive) poll();
  });
}

stage.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-drawer]")?.dataset.drawer;
  if (id) document.getElementById(id).showPopover();
});
document.addEventListener("table:shown", ({ detail }) => {
  if (!detail.moved || !find("#log:popover-open")) return;
  htmx.ajax("GET", find("[data-drawer=log]").href, { source: "#log-body", target: "#log-body" });
});

function readOut() {
  const names = findAll(".mesa [role=img]").map((card) => `${card.ariaLabel} ${card.nextSibling?.textContent ?? ""}`.trim());
  const scores = findAll(".side").map((side) => `${side.querySelector(".side-name").textContent} ${side.querySelector(".points").textContent}`);
  announce([find(".mesa")?.ariaLabel, names.join(", "), scores.join(", "), find(".prompt")?.textContent].filter(Boolean).join(". "));
}
find("#read-mesa").addEventListener("click", readOut);
stage.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (!target.closest(".table") || ctrlKey || metaKey) return;
  if (key.toLowerCase() === "m") readOut();
  else if (key === " " && target === table() && isPerforming()) hurry(true);
});

begin();
if (isLive) stayConnected();
