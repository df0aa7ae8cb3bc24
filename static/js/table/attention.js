// Keeps the screen awake during a match, and calls a player whose tab is hidden when it starts.

import { stage, table } from "./dom.js";
import { sound } from "./sound.js";

let status = table().dataset.status;
let title = document.title;
let isCalling = false;
let lock = null;

const showTitle = () => (document.title = isCalling ? stage.dataset[status === "waiting" ? "ready" : "started"] : title);

async function stayAwake() {
  const wanted = status === "playing" && "seat" in table().dataset && !document.hidden;
  if (wanted === Boolean(lock)) return;
  const held = lock;
  // It may be refused, as on a low battery, and is unknown over plain HTTP.
  lock = wanted ? (navigator.wakeLock?.request("screen").catch(() => null) ?? null) : null;
  (await held)?.release();
}

document.addEventListener("table:received", ({ detail: update }) => {
  if (status === "waiting" && update.status === "playing") {
    isCalling = document.hidden;
    sound("start");
  }
  // The match waits for a page that is out of sight, so that is when to call.
  if (update.html.includes("data-starting") && document.hidden && !isCalling) {
    isCalling = true;
    sound("start");
  }
  ({ status, title } = update);
  showTitle();
});
document.addEventListener("table:shown", stayAwake);
document.addEventListener("visibilitychange", () => {
  isCalling &&= document.hidden;
  showTitle();
  stayAwake();
});
stayAwake();
