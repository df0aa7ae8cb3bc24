// The table's entry point. It sends moves, and hands every response that has a `Table-Update`
// header to updates.js.

// First, so that its listeners see each tap before any other module does.
import "./accidental-taps.js";

// The table's modules.
import { closest, find, findAll, get, targetOf } from "../dom.js";
import { stopChoosing } from "./capture-choice.js";
import { checkedCards } from "./by-eye.js";
import { connect, expectMove, hasSocket, poll } from "./connection.js";
import { splitCards, stage, table } from "./elements.js";
import { returnOwnCard, throwOwnCard } from "./game-events.js";
import { announce, showNotice } from "./messages.js";
import { isOutage, resendMove } from "./resend.js";
import { setSkipping } from "./timing.js";
import { isAnimating, latest, receiveUpdate, showInitialEvents, shownPly } from "./updates.js";
import "./glossary.js";
import "./card-selection.js";
import "./chat.js";
import "./timers.js";

const isMatch = "url" in stage.dataset;

stage.addEventListener("htmx:confirm", (event) => {
  const { elt: form, triggeringEvent } = event.detail;
  if (form.id !== "hand") return;
  if (find(".card.gone, .claiming")) {
    event.preventDefault();
    return;
  }
  const { value, dataset } = /** @type {HTMLButtonElement} */ (triggeringEvent.submitter);
  const { card, taken } = form.matches(".picking")
    ? checkedCards()
    : { card: value.split(":")[0], taken: splitCards(dataset.targets) };
  if (card) throwOwnCard(card, Number(table().dataset.seat), taken, "caida" in dataset);
  else form.classList.add("claiming");
  stopChoosing();
});

// The focused button is about to be removed. If the focus moved sooner, htmx would lose its value.
stage.addEventListener("htmx:beforeSend", (event) => {
  if (targetOf(event).id === "hand" && document.activeElement?.closest(".hand, .mesa"))
    table().focus({ preventScroll: true });
});

// A tap on the cloth skips the animations, unless it is the second half of a double tap.
stage.addEventListener("click", (event) => {
  const isControl =
    event.defaultPrevented ||
    closest(event, "a, button, summary, input, select, dialog, .drawer, .hand");
  if (!isControl && isAnimating() && event.detail < 2) setSkipping(true);
});

stage.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post")
    Object.assign(detail.parameters, { since: latest.ply, version: latest.version });
  else if (detail.target.id === "log-body") detail.parameters.since = shownPly();
  // The socket sends only what has changed, which is a third of what a response would hold.
  if (detail.elt.id === "hand" && hasSocket()) detail.headers.Prefer = "return=minimal";
});

stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { headers, parameters } = detail.requestConfig;
  if (headers.Prefer && detail.xhr.status === 204) expectMove(Number(parameters.ply));
  if (!detail.shouldSwap || !detail.xhr.getResponseHeader("Table-Update")) return;
  detail.shouldSwap = false;
  receiveUpdate(detail.serverResponse, { rewind: "replay" in stage.dataset });
});

/**
 * A request without a response may still have been carried out, so this asks the server first.
 * @param {HtmxEvent} event
 */
async function onRequestFailed(event) {
  const { xhr, requestConfig } = event.detail;
  const source = targetOf(event);
  if ("quiet" in source.dataset) return;
  const isMove = source.id === "hand";
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  let message = isText ? xhr.responseText : undefined;
  const isResent = isMatch && isMove && !message && isOutage(xhr.status);
  if (isResent && (await resendMove(requestConfig.path, requestConfig.formData))) return;
  if (isMatch && requestConfig.verb === "post") {
    const { since, version } = requestConfig.parameters;
    const isReachable = await poll();
    if (!message && isMove && latest.ply > Number(since)) return;
    if (!isReachable || (!isMove && latest.version > Number(version)))
      message ||= stage.dataset.unanswered;
  }
  showNotice(message || stage.dataset.failed);
  if (isMove) returnOwnCard();
}
stage.addEventListener("htmx:responseError", onRequestFailed);
stage.addEventListener("htmx:sendError", onRequestFailed);
stage.addEventListener("htmx:timeout", onRequestFailed);

stage.addEventListener("click", (event) => {
  const id = closest(event, "[data-drawer]")?.dataset.drawer;
  if (id) get(`#${id}`).showPopover();
});

document.addEventListener("table:shown", () => {
  get(".site-nav").hidden = isMatch && table().dataset.status === "playing";
});

// Keeps the log up to date while its drawer is open.
document.addEventListener("table:shown", ({ detail }) => {
  if (!(detail.moved || find("#result")) || !find("#log")?.checkVisibility?.()) return;
  /** @type {HTMLAnchorElement} */
  const link = get("[data-drawer=log]");
  htmx.ajax("GET", link.href, { source: "#log-body", target: "#log-body" });
});

function announceTable() {
  const cards = findAll(".mesa [role=img]").map((card) =>
    `${card.ariaLabel} ${card.nextSibling?.textContent ?? ""}`.trim(),
  );
  const scores = findAll(".side").map(
    (side) => `${get(".side-name", side).textContent} ${get(".points", side).textContent}`,
  );
  const parts = [
    find(".mesa")?.ariaLabel,
    cards.join(", "),
    scores.join(", "),
    find(".prompt")?.textContent,
  ];
  announce(parts.filter(Boolean).join(". "));
}
get("#read-mesa").addEventListener("click", announceTable);
stage.addEventListener("keydown", (event) => {
  if (!closest(event, ".table") || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "m") announceTable();
  else if (event.key === " " && event.target === table() && isAnimating()) setSkipping(true);
});

showInitialEvents();
if (isMatch) connect();
