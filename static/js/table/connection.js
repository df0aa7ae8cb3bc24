// Keeps the table current: by websocket while that answers, and by polling while it does not.

import { heard, look } from "../calls.js";
import { latest, receive } from "./director.js";
import { stage } from "./dom.js";

const HEARTBEAT_MS = 10_000;
const ANSWER_MS = 4000;
const POLL_MS = 1500;
const LONGEST_RETRY_MS = 15_000;

// Lets the server leave this tab's own move out of its socket: the response already has it.
export const tab = Math.random().toString(36).slice(2);

// A match does not begin for someone whose page is out of sight.
const isHidden = () => document.visibilityState === "hidden";
const sight = () => (isHidden() ? "&hidden=1" : "");

const banner = document.getElementById("reconnecting");
let socket = null;
let retryMs = 500;
let deadline, retry, nextPoll, heartbeat;

function connect() {
  clearTimeout(retry);
  let asked = latest.version;
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  try {
    socket = new WebSocket(`${scheme}://${location.host}/ws${stage.dataset.url}?tab=${tab}&since=${latest.ply}${sight()}`);
  } catch {
    return drop();
  }
  socket.onopen = tellSight;
  socket.onmessage = ({ data }) => {
    clearTimeout(deadline);
    deadline = null;
    clearTimeout(heartbeat);
    heartbeat = setTimeout(check, HEARTBEAT_MS);
    clearTimeout(nextPoll);
    retryMs = 500;
    banner.hidden = true;
    stage.dataset.connection = "socket";
    if (data.startsWith("<!--")) return heard(data);
    receive(data, { asked });
    asked = null;
  };
  socket.onclose = drop;
  deadline = setTimeout(drop, ANSWER_MS);
}

function drop() {
  clearTimeout(deadline);
  deadline = null;
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
  // Without a socket, nothing else says when there is a notice.
  if (retryMs > 2000) look();
  retry = setTimeout(connect, retryMs * (0.5 + Math.random()));
  retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  if (stage.dataset.connection === "polling") return;
  stage.dataset.connection = "polling";
  banner.hidden = false;
  poll();
}

// Resolves to whether the server answered.
export async function poll() {
  clearTimeout(nextPoll);
  const asked = latest.version;
  let status = 0;
  try {
    const response = await fetch(`${stage.dataset.url}?version=${latest.version}&since=${latest.ply}${sight()}`, {
      headers: { "HX-Request": "true" },
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    if (response.status === 200) receive(await response.text(), { asked });
    status = response.status;
  } catch {
    // The banner says so.
  }
  // The table is gone, or no longer open to this browser, and its page will explain.
  if (status === 404 || status === 403) location.reload();
  const isAnswered = status === 200 || status === 204;
  if (stage.dataset.connection === "polling") {
    banner.hidden = isAnswered;
    clearTimeout(nextPoll);
    nextPoll = setTimeout(poll, POLL_MS);
  }
  return isAnswered;
}

// A socket can die without closing. Only a message proves that it is alive.
function check() {
  if (socket?.readyState !== WebSocket.OPEN || deadline) return;
  socket.send("ping");
  deadline = setTimeout(drop, ANSWER_MS);
}

function tellSight() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(isHidden() ? "hidden" : "shown");
}

function wake() {
  tellSight();
  if (document.hidden) return;
  poll();
  if (socket) check();
  else connect();
}

export function stayConnected() {
  connect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
}
