// Sends a move again after an outage. It cannot be played twice, or on a later turn, because the
// server accepts a move only at the ply that it was made for.

import { find, get } from "../dom.js";
import { ANSWER_TIMEOUT_MS } from "../socket.js";
import { poll } from "./connection.js";
import { returnOwnCard } from "./game-events.js";
import { showNotice } from "./messages.js";
import { latest, receiveUpdate } from "./updates.js";

const RETRY_MS = 1000;
// After this long the player should look at the table and choose again.
const GIVE_UP_MS = 60_000;

const resendNotice = get("#resending");

/**
 * Resolves to the status of the response.
 * @param {string} url
 * @param {FormData} body
 */
async function post(url, body) {
  const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "HX-Request": "true" },
      body,
      signal,
    });
    if (response.ok) receiveUpdate(await response.text());
    return response.status;
  } catch {
    return 0;
  }
}

/**
 * Resolves to whether the move was settled: played, refused with a reason, or overtaken.
 * @param {string} url
 * @param {FormData} form
 */
export async function resendMove(url, form) {
  const ply = Number(form.get("ply"));
  const card = find(".card.gone")?.dataset.card;
  const deadline = Date.now() + GIVE_UP_MS;
  const waiting = new AbortController();

  // The clock or a bot may have played in the meantime.
  const onUpdate = (/** @type {CustomEvent<TableUpdate>} */ { detail }) => {
    if (detail.ply === ply) return;
    resendNotice.hidden = true;
    waiting.abort();
    const played = detail.events.find((event) => event.ply === ply + 1);
    if (played?.card === card) return;
    returnOwnCard();
    if (played && card) showNotice(resendNotice.dataset.tooLate);
  };
  document.addEventListener("table:received", onUpdate, { signal: waiting.signal });
  resendNotice.hidden = latest.ply !== ply;
  let status = 0;
  while (latest.ply === ply && Date.now() < deadline && isOutage(status)) {
    const isBack = await poll();
    if (latest.ply !== ply) break;
    if (isBack && Date.now() < deadline) status = await post(url, form);
    if (isOutage(status)) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  waiting.abort();
  resendNotice.hidden = true;
  return latest.ply !== ply || status === 200;
}

/**
 * 0 is no answer at all. The others are a proxy's, while the server restarts.
 * @param {number} status
 */
export const isOutage = (status) => [0, 502, 503, 504].includes(status);
