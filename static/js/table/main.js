// Wires the table together. A response with a `Table-Update` header goes through the director.

import { unsettle } from "./guard.js";
import { launchOwn, recallOwn } from "./beats.js";
import { stopChoosing } from "./choosing.js";
import { poll, stayConnected, tab } from "./connection.js";
import { begin, isPerforming, latest, receive, shownPly } from "./director.js";
import { cardsIn, find, findAll, stage, table } from "./dom.js";
import { announce, notice } from "./messages.js";
import { hurry } from "./pace.js";
import { currentPick } from "./picking.js";
import "./glosses.js";
import "./lifting.js";
import "./talk.js";
import "./timers.js";

// The second half of a double tap on a card does not skip its play.
const DOUBLE_TAP_MS = 350;
let playedAt = -Infinity;
const isMatch = "url" in stage.dataset;

stage.addEventListener("htmx:confirm", (event) => {
  const { elt: form, triggeringEvent } = event.detail;
  if (form.id !== "hand") return;
  if (find(".card.gone, .claiming")) return event.preventDefault();
  const { value, dataset } = triggeringEvent.submitter;
  const { card, taken } = form.matches(".picking") ? currentPick() : { card: value.split(":")[0], taken: cardsIn(dataset.targets) };
  if (card) launchOwn(card, table().dataset.seat, taken, "caida" in dataset);
  else form.classList.add("claiming");
  stopChoosing();
  unsettle();
  playedAt = performance.now();
});

// The button is about to go, and the focus with it. Any sooner, and htmx would forget its value.
stage.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.id === "hand" && document.activeElement.closest(".hand, .mesa")) table().focus({ preventScroll: true });
});

stage.addEventListener("click", ({ target, defaultPrevented }) => {
  const isControl = defaultPrevented || target.closest("a, button, summary, input, select, dialog, .drawer");
  if (!isControl && isPerforming() && performance.now() - playedAt >= DOUBLE_TAP_MS) hurry(true);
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

// A request without an answer may still have been carried out, so the server is asked first.
async function explain({ target, detail: { xhr, requestConfig } }) {
  if ("quiet" in target.dataset) return;
  let problem = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
  if (isMatch && requestConfig.verb === "post") {
    const { since, version } = requestConfig.parameters;
    const isReachable = await poll();
    if (!problem && target.id === "hand" && latest.ply > since) return;
    if (!isReachable || (target.id !== "hand" && latest.version > version)) problem ||= stage.dataset.unanswered;
  }
  notice(problem || stage.dataset.failed);
  if (target.id === "hand") recallOwn();
}
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) stage.addEventListener(failure, explain);

stage.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-drawer]")?.dataset.drawer;
  if (id) document.getElementById(id).showPopover();
});
document.addEventListener("table:shown", ({ detail }) => {
  if (!(detail.moved || find("#result")) || !find("#log")?.checkVisibility?.()) return;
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
if (isMatch) stayConnected();
