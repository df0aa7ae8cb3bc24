// Sends the scorekeeper's taps one at a time, in order, until the server has answered each.
// Every tap has an id, so the server counts it once however often it is sent.

import "../tournaments/wake-lock.js";
import { get, targetOf } from "../dom.js";

const DOUBLE_TAP_MS = 500;
const RETRY_MS = 1500;
const TIMEOUT_MS = 10000;
const STORAGE_KEY = `taps:${location.pathname}`;

const live = get("#live");
const status = get("#tap-status");

/** The request bodies that have no answer yet. They survive a reload. */
const queue = loadQueue();
let previous = { id: "", button: "", at: -Infinity };
let isSending = false;

/** @returns {string[]} */
function loadQueue() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
  } catch {
    return [];
  }
}

function saveQueue() {
  live.classList.toggle("sending", queue.length > 0);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(queue));
  } catch {
    // The browser blocks storage. The queue still works until the page is closed.
  }
}

/** @param {"doubleTap" | "waiting" | "refused" | ""} name */
function showStatus(name) {
  status.textContent = (status.dataset[name] ?? "").replace("#", String(queue.length));
  status.hidden = !name;
}

/**
 * Returns null if the tap should be sent again.
 * @param {string} body
 */
async function send(body) {
  const abort = new AbortController();
  const timeout = setTimeout(() => abort.abort(), TIMEOUT_MS);
  const slow = setTimeout(() => showStatus("waiting"), RETRY_MS);
  try {
    const response = await fetch(location.pathname, {
      method: "POST",
      body: new URLSearchParams(body),
      headers: { "HX-Request": "true" },
      signal: abort.signal,
    });
    if (response.status >= 500 || response.status === 429) return null;
    return { ok: response.ok, html: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timeout);
    clearTimeout(slow);
  }
}

async function sendQueue() {
  saveQueue();
  if (isSending) return;
  isSending = true;
  while (queue.length) {
    // The answer to a poll that is under way would show an older score.
    htmx.trigger(live, "htmx:abort");
    const answer = await send(queue[0]);
    if (!answer) {
      showStatus("waiting");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    queue.shift();
    saveQueue();
    showStatus(answer.ok ? "" : "refused");
    if (answer.ok) live.dispatchEvent(new CustomEvent("live:update", { detail: answer.html }));
  }
  isSending = false;
}

// A double tap is a second tap on the same button, or on one that the first tap put in its place.
live.addEventListener("click", (event) => {
  const button = targetOf(event).closest("button");
  // People tap Undo several times in a row, and one tap too many can be taken back.
  if (!button || ["undo", "redo"].includes(button.name)) return;
  const name = `${button.name}=${button.value}`;
  const isSame = name === previous.button || button.closest("#won");
  if (isSame && event.timeStamp - previous.at < DOUBLE_TAP_MS) {
    event.preventDefault();
    showStatus("doubleTap");
    setTimeout(() => status.textContent === status.dataset.doubleTap && showStatus(""), RETRY_MS);
  } else {
    previous = { ...previous, button: name, at: event.timeStamp };
  }
});

live.addEventListener("submit", (event) => {
  /** @type {HTMLFormElement} */
  const form = targetOf(event);
  if (!("tap" in form.dataset)) return;
  event.preventDefault();
  const body = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (button?.name) body.set(button.name, button.value);
  // A count stays on the screen until it is answered, so pressing again is not a second count.
  const isSameCount = (/** @type {string} */ waiting) => waiting.startsWith(`${body}&`);
  if (body.get("call") === "count" && queue.some(isSameCount)) return;
  body.set("previous_tap", previous.id);
  previous.id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  body.set("tap", previous.id);
  queue.push(body.toString());
  sendQueue();
});

live.addEventListener("htmx:beforeRequest", (event) => {
  if (queue.length) event.preventDefault();
});

sendQueue();
