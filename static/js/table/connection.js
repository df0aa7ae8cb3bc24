// Keeps the table up to date: by websocket while that works, and by polling while it does not.

import { get } from "../dom.js";
import { handleSocketMessage, refreshNotifications } from "../notifications.js";
import { ANSWER_TIMEOUT_MS, ReconnectingSocket } from "../socket.js";
import { stage } from "./elements.js";
import { latest, receiveUpdate } from "./updates.js";

const POLL_MS = 1500;
// How long an acknowledged move may take to arrive by the socket.
const MOVE_TIMEOUT_MS = 500;

// The server does not start a match while a player's page is hidden.
const isHidden = () => document.visibilityState === "hidden";
const hiddenParameter = () => (isHidden() ? "&hidden=1" : "");

const banner = get("#reconnecting");
let pollTimer = 0;
/**
 * The page's version when the socket began to connect, until the first update arrives.
 * @type {number | null}
 */
let versionAtConnect = null;

const socket = new ReconnectingSocket({
  path() {
    versionAtConnect = latest.version;
    return `/ws${stage.dataset.url}?since=${latest.ply}${hiddenParameter()}`;
  },
  heartbeatMs: 10_000,
  maxRetryMs: 15_000,
  onOpen: sendVisibility,
  onMessage(message) {
    clearTimeout(pollTimer);
    banner.hidden = true;
    stage.dataset.connection = "socket";
    if (message.startsWith("<!--")) {
      handleSocketMessage(message);
      return;
    }
    receiveUpdate(message, { versionAtRequest: versionAtConnect });
    versionAtConnect = null;
  },
  onDisconnect(isOutage) {
    // Without a socket, nothing else says when there is a new notification.
    if (isOutage) refreshNotifications();
    if (stage.dataset.connection === "polling") return;
    stage.dataset.connection = "polling";
    banner.hidden = false;
    poll();
  },
});

/** Resolves to whether the server answered. */
export async function poll() {
  clearTimeout(pollTimer);
  const { version, ply } = latest;
  let status = 0;
  try {
    const url = `${stage.dataset.url}?version=${version}&since=${ply}${hiddenParameter()}`;
    const response = await fetch(url, {
      headers: { "HX-Request": "true" },
      signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
    });
    if (response.status === 200)
      receiveUpdate(await response.text(), { versionAtRequest: version });
    status = response.status;
  } catch {
    // The banner shows the failure.
  }
  // The table is deleted, or closed to this browser. The reloaded page explains which.
  if (status === 404 || status === 403) location.reload();
  const isAnswered = status === 200 || status === 204;
  if (stage.dataset.connection === "polling") {
    banner.hidden = isAnswered;
    clearTimeout(pollTimer);
    pollTimer = setTimeout(poll, POLL_MS);
  }
  return isAnswered;
}

export const hasSocket = () => stage.dataset.connection === "socket";

/**
 * The server has acknowledged the move on this ply. If the socket has died without closing, this
 * fetches the new table instead.
 * @param {number} ply
 */
export function expectMove(ply) {
  setTimeout(() => {
    if (latest.ply !== ply) return;
    poll();
    socket.check();
  }, MOVE_TIMEOUT_MS);
}

function sendVisibility() {
  socket.send(isHidden() ? "hidden" : "shown");
}

function onResume() {
  sendVisibility();
  if (document.hidden) return;
  poll();
  socket.check();
}

export function connect() {
  socket.connect();
  document.addEventListener("visibilitychange", onResume);
  addEventListener("online", onResume);
}
