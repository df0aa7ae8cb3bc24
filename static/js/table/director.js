// Takes updates in whatever order they arrive, and shows them one play at a time. On the document it
// fires `table:received` for each, `table:shown` after each swap, and `table:ready` when it is idle.

import { perform, recallOwn } from "./beats.js";
import { find, stage, table } from "./dom.js";
import { groundAll } from "./flights.js";
import { unsettle } from "./guard.js";
import { announce, clearToast, notice } from "./messages.js";
import { hurry } from "./pace.js";
import { closeSheets, sheetsOnPage, showSheet } from "./sheets.js";
import { sound } from "./sound.js";
import { swap } from "./swap.js";

// So many updates behind, showing each one slowly helps nobody.
const BACKLOG = 8;
const queue = [];
let performing = false;

export const shownPly = () => Number(table().dataset.ply);
export const isPerforming = () => performing;
// The newest table received, which may not be shown yet.
export const latest = { version: Number(table().dataset.version), ply: shownPly() };

function beatsIn(story) {
  return [...(story?.content.children ?? [])].map((beat) => ({
    ...JSON.parse(beat.dataset.cues),
    text: beat.firstElementChild.textContent,
    sheet: beat.querySelector("dialog"),
  }));
}

const isRonda = (beat) => beat.kind === "RondaCalled";

function parse(html) {
  const holder = Object.assign(document.createElement("template"), { innerHTML: html });
  const part = (id) => holder.content.getElementById(id);
  const { version, ply, title, status } = part("table").dataset;
  const beats = beatsIn(part("story"));
  return { html, title, status, beats, version: Number(version), ply: Number(ply), notice: part("notice")?.textContent };
}

// `rewind` is for a page that moves through a match at will, such as a replay.
// `asked` is the version that the page had when it asked for the table outright, by a new socket or
// a poll. Such an answer is the truth even if it is older: the server may have been restored.
export function receive(html, { rewind = false, asked = null } = {}) {
  const update = { ...parse(html), rewind, receivedAt: Date.now() };
  if (update.notice) {
    notice(update.notice);
    recallOwn();
  }
  if (asked !== null && update.version < asked) {
    notice(stage.dataset.restored);
    closeSheets();
    recallOwn();
    Object.assign(update, { rewind: true, beats: [] });
  } else if (!rewind && update.version <= latest.version && asked !== latest.version) return;
  Object.assign(latest, { version: update.version, ply: update.ply });
  document.dispatchEvent(new CustomEvent("table:received", { detail: update }));
  enqueue(() => show(update));
}

async function enqueue(task) {
  queue.push(task);
  if (queue.length > BACKLOG) hurry(true);
  if (performing) return;
  performing = true;
  while (queue.length) await queue.shift()().catch(console.error);
  performing = false;
  hurry(false);
  document.dispatchEvent(new Event("table:ready"));
}

async function show(update) {
  const opening = table().dataset.status === "waiting";
  const from = opening ? -1 : shownPly();
  const beats = update.beats.filter((beat) => beat.ply > from);
  const followsOn = !opening && beats[0]?.ply === from + 1;
  // The newest deal is shown with the new cards in hand; all before it, on the old table.
  const dealt = beats.findIndex((beat) => beat.kind === "Dealt" && beat.ply === update.ply);
  const cut = dealt < 0 ? beats.length : dealt;
  const wasMyTurn = table().matches(".my-turn") && update.ply === from;
  const prompted = find(".prompt")?.textContent;

  try {
    for (const beat of beats.slice(0, cut)) {
      if (followsOn) await perform(beat);
      else if (beat.sheet && !update.rewind) showSheet(beat.sheet);
    }
  } finally {
    // Whatever went wrong in the telling, the table itself must be right.
    const awaitingOwn = update.ply === from && find(".card.gone")?.dataset.card;
    if (!awaitingOwn) groundAll();
    if (!followsOn && update.ply !== from) unsettle();
    swap(update);
    if (find("#result")) clearToast();
    if (awaitingOwn) find(`.hand [data-card="${awaitingOwn}"]`)?.classList.add("gone");
    document.dispatchEvent(new CustomEvent("table:shown", { detail: { moved: update.ply !== from, receivedAt: update.receivedAt } }));
  }
  if (!followsOn && !opening && !update.rewind && update.ply > from) notice(stage.dataset.missed);
  // Plays that were missed are in the log, but points that nobody played for need a word.
  const untold = followsOn || update.rewind ? [] : beats.slice(0, cut).filter(isRonda);
  for (const beat of [...untold, ...beats.slice(cut)]) await perform({ ...beat, afterSwap: true });

  if (table().matches(".my-turn") && !wasMyTurn) {
    announce(find(".prompt").textContent);
    if ("live" in stage.dataset) sound("turn");
  } else if (!queue.length && find(".prompt")?.textContent !== prompted) {
    announce((find(".prompt") ?? find("#result-title"))?.textContent);
  }
}

// What the page came with: the opening deal, and any ronda or count that is still owed.
export function begin() {
  const opening = beatsIn(document.getElementById("story")).filter((beat) => shownPly() === 0 || isRonda(beat));
  enqueue(async () => {
    for (const sheet of sheetsOnPage()) {
      const dismissed = showSheet(sheet);
      if (!("live" in stage.dataset)) await dismissed;
    }
    for (const beat of opening) await perform({ ...beat, sheet: null, afterSwap: true });
  });
}
