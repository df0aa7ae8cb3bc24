// Takes updates in whatever order they arrive, and shows them one play at a time, never backwards.
// After each swap it fires `table:shown` on the document.

import { perform, recallOwn } from "./beats.js";
import { find, stage, table } from "./dom.js";
import { groundAll } from "./flights.js";
import { announce, clearToast, notice } from "./messages.js";
import { hurry } from "./pace.js";
import { sheetsOnPage, showSheet } from "./sheets.js";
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

function parse(html) {
  const holder = Object.assign(document.createElement("template"), { innerHTML: html });
  const part = (id) => holder.content.getElementById(id);
  const { version, ply, title } = part("table").dataset;
  const beats = beatsIn(part("story"));
  return { html, title, beats, version: Number(version), ply: Number(ply), notice: part("notice")?.textContent };
}

// `rewind` is for a page that moves through a match at will, such as a replay.
export function receive(html, { rewind = false } = {}) {
  const update = { ...parse(html), rewind, receivedAt: Date.now() };
  if (update.notice) {
    notice(update.notice);
    recallOwn();
  }
  if (!rewind && update.version <= latest.version) return;
  Object.assign(latest, { version: update.version, ply: update.ply });
  if ("url" in stage.dataset) document.title = update.title;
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
    swap(update);
    if (find("#result")) clearToast();
    if (awaitingOwn) find(`.hand [data-card="${awaitingOwn}"]`)?.classList.add("gone");
    document.dispatchEvent(new CustomEvent("table:shown", { detail: { moved: update.ply !== from, receivedAt: update.receivedAt } }));
  }
  if (!followsOn && !opening && !update.rewind && update.ply > from) notice(stage.dataset.missed);
  for (const beat of beats.slice(cut)) await perform({ ...beat, afterSwap: true });

  if (table().matches(".my-turn") && !wasMyTurn) {
    announce(find(".prompt").textContent);
    if ("live" in stage.dataset) sound("turn");
  } else if (!queue.length && find(".prompt")?.textContent !== prompted) {
    announce((find(".prompt") ?? find("#result-title"))?.textContent);
  }
}

// What the page came with: the opening deal, and any count that is still owed.
export function begin() {
  const opening = beatsIn(document.getElementById("story"));
  enqueue(async () => {
    for (const sheet of sheetsOnPage()) {
      const dismissed = showSheet(sheet);
      if (!("live" in stage.dataset)) await dismissed;
    }
    for (const beat of opening) await perform({ ...beat, sheet: null, afterSwap: true });
  });
}
