// Takes updates from the server in any order, and shows them one play at a time.
//
// Events on the document: `table:received` for each update, `table:shown` after each swap, and
// `table:ready` when the queue is empty.

import { find, findAll, get } from "../dom.js";
import { ignoreTaps } from "./accidental-taps.js";
import { removeMovingCards } from "./card-animations.js";
import { dialogsOnPage, resetDialogs, showDialog } from "./dialogs.js";
import { stage, table } from "./elements.js";
import { animateEvent, returnOwnCard } from "./game-events.js";
import { announce, clearToast, showNotice } from "./messages.js";
import { playSound } from "./sound.js";
import { swapTable } from "./swap.js";
import { setSkipping } from "./timing.js";

// With more updates than this in the queue, animations are skipped to catch up.
const MAX_BACKLOG = 8;
/** @type {(() => Promise<void>)[]} */
const queue = [];
let isRunning = false;

export const shownPly = () => Number(table().dataset.ply);
export const isAnimating = () => isRunning;
/** The newest table received, which may not be shown yet. */
export const latest = { version: Number(table().dataset.version), ply: shownPly() };

/**
 * @param {ParentNode} root
 * @returns {GameEvent[]}
 */
function parseEvents(root) {
  /** @type {HTMLTemplateElement | null} */
  const template = find("#story", root);
  if (!template) return [];
  return findAll("[data-cues]", template.content).map((element) => ({
    ...JSON.parse(element.dataset.cues ?? ""),
    text: get("p", element).textContent,
    dialog: find("dialog", element),
  }));
}

/** @param {GameEvent} event */
const isRonda = (event) => event.kind === "RondaCalled";

/** @param {string} html */
function parseUpdate(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const { version, ply, title = "", status = "" } = get("#table", content).dataset;
  return {
    html,
    title,
    status,
    events: parseEvents(content),
    version: Number(version),
    ply: Number(ply),
    notice: find("#notice", content)?.textContent,
  };
}

/**
 * @param {string} html
 * @param {object} options
 * @param {boolean} [options.rewind] For a page that can go backwards, such as a replay.
 * @param {number | null} [options.versionAtRequest] The page's version when it asked for the current
 *   table, by a poll or a new socket. That answer wins even if it is older, because the server may
 *   have been restored from a backup.
 */
export function receiveUpdate(html, { rewind = false, versionAtRequest = null } = {}) {
  /** @type {TableUpdate} */
  const update = { ...parseUpdate(html), rewind, receivedAt: Date.now() };
  if (update.notice) {
    showNotice(update.notice);
    returnOwnCard();
  }
  if (versionAtRequest !== null && update.version < versionAtRequest) {
    showNotice(stage.dataset.restored);
    resetDialogs();
    returnOwnCard();
    update.rewind = true;
    update.events = [];
  } else if (!rewind && update.version <= latest.version && versionAtRequest !== latest.version) {
    return;
  }
  latest.version = update.version;
  latest.ply = update.ply;
  document.dispatchEvent(new CustomEvent("table:received", { detail: update }));
  enqueue(() => showUpdate(update));
}

/** @param {() => Promise<void>} task */
async function enqueue(task) {
  queue.push(task);
  if (queue.length > MAX_BACKLOG) setSkipping(true);
  if (isRunning) return;
  isRunning = true;
  while (queue.length) await queue.shift()?.().catch(console.error);
  isRunning = false;
  setSkipping(false);
  document.dispatchEvent(new Event("table:ready"));
}

/** @param {TableUpdate} update */
async function showUpdate(update) {
  const isStarting = table().dataset.status === "waiting";
  const fromPly = isStarting ? -1 : shownPly();
  const moved = update.ply !== fromPly;
  const events = update.events.filter((event) => event.ply > fromPly);
  const isConsecutive = !isStarting && events[0]?.ply === fromPly + 1;
  // The newest deal is animated with the new cards in the hand. Earlier events use the old table.
  const dealIndex = events.findIndex((event) => event.kind === "Dealt" && event.ply === update.ply);
  const beforeSwap = dealIndex < 0 ? events : events.slice(0, dealIndex);
  const afterSwap = events.slice(beforeSwap.length);
  const wasMyTurn = table().matches(".my-turn") && !moved;
  const oldPrompt = find(".prompt")?.textContent;

  try {
    for (const event of beforeSwap) {
      if (isConsecutive) await animateEvent(event);
      else if (event.dialog && !update.rewind) showDialog(event.dialog);
    }
  } finally {
    // Even if an animation failed, the table must be right.
    const pendingCard = !moved && find(".card.gone")?.dataset.card;
    if (!pendingCard) removeMovingCards();
    if (!isConsecutive && moved) ignoreTaps();
    swapTable(update);
    if (find("#result")) clearToast();
    if (pendingCard) find(`.hand [data-card="${pendingCard}"]`)?.classList.add("gone");
    const detail = { moved, receivedAt: update.receivedAt };
    document.dispatchEvent(new CustomEvent("table:shown", { detail }));
  }
  const hasGap = !isConsecutive && !update.rewind;
  if (hasGap && !isStarting && update.ply > fromPly) showNotice(stage.dataset.missed);
  // Skipped plays are in the log, but a ronda scores without a play, so it is still explained.
  const skippedRondas = hasGap ? beforeSwap.filter(isRonda) : [];
  for (const event of [...skippedRondas, ...afterSwap])
    await animateEvent({ ...event, afterSwap: true });

  if (table().matches(".my-turn") && !wasMyTurn) {
    announce(get(".prompt").textContent);
    if ("live" in stage.dataset) playSound("turn");
  } else if (!queue.length && find(".prompt")?.textContent !== oldPrompt) {
    announce((find(".prompt") ?? find("#result-title"))?.textContent);
  }
}

/** Shows what the page was loaded with: the first deal, and any ronda or count not yet seen. */
export function showInitialEvents() {
  const events = parseEvents(document).filter((event) => shownPly() === 0 || isRonda(event));
  enqueue(async () => {
    for (const dialog of dialogsOnPage()) {
      const closed = showDialog(dialog);
      if (!("live" in stage.dataset)) await closed;
    }
    for (const event of events) await animateEvent({ ...event, dialog: null, afterSwap: true });
  });
}
