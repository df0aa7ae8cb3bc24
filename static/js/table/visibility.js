// Keeps the screen on during a match, and alerts a player whose tab is hidden when it starts.

import { stage, table } from "./elements.js";
import { playSound } from "./sound.js";

let status = table().dataset.status;
let title = document.title;
let isAlerting = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

function updateTitle() {
  const alert = status === "waiting" ? stage.dataset.ready : stage.dataset.started;
  document.title = isAlerting && alert ? alert : title;
}

async function updateWakeLock() {
  const isWanted = status === "playing" && "seat" in table().dataset && !document.hidden;
  if (isWanted === Boolean(wakeLock)) return;
  const previous = wakeLock;
  // The browser can refuse the lock, as on a low battery. Over plain HTTP the API does not exist.
  wakeLock = isWanted ? (navigator.wakeLock?.request("screen").catch(() => null) ?? null) : null;
  (await previous)?.release();
}

document.addEventListener("table:received", ({ detail: update }) => {
  if (status === "waiting" && update.status === "playing") {
    isAlerting = document.hidden;
    playSound("start");
  }
  // The match does not start while this tab is hidden, so the player must be called back.
  if (update.html.includes("data-starting") && document.hidden && !isAlerting) {
    isAlerting = true;
    playSound("start");
  }
  ({ status, title } = update);
  updateTitle();
});
document.addEventListener("table:shown", updateWakeLock);
document.addEventListener("visibilitychange", () => {
  isAlerting &&= document.hidden;
  updateTitle();
  updateWakeLock();
});
updateWakeLock();
