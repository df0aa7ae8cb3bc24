// What the player is told on any page. A socket says when to look: a table's, or else one of our own.

const LOOK = "<!-- notices -->";
const PING_MS = 25_000;
const LONGEST_RETRY_MS = 30_000;
const region = document.getElementById("calls");
const seen = new Set();
let asked = 0;
let expiry;

export async function look() {
  const mine = ++asked;
  const query = new URLSearchParams({ next: location.pathname });
  const response = await fetch(`/notices/?${query}`, { headers: { "HX-Request": "true" } }).catch(() => null);
  const html = response?.ok ? await response.text() : null;
  if (html === null || mine !== asked) return;
  htmx.swap(region, html, { swapStyle: "innerHTML", settleDelay: 0 });
}

export function heard(frame) {
  if (frame !== LOOK) return;
  look();
  document.dispatchEvent(new Event("player:told"));
}

function shown() {
  const lives = [...region.children].map((call) => call.dataset.seconds);
  clearTimeout(expiry);
  if (lives.length) expiry = setTimeout(look, 1000 * (1 + Math.min(...lives)));
  // The home page came with some of them, at its top. One that is over keeps its room, so that nothing moves.
  for (const call of document.querySelectorAll("main .call")) {
    const twin = region.querySelector(`[data-call="${call.dataset.call}"]`);
    if (!twin) call.classList.add("over");
    else if (!call.matches(".over")) twin.remove();
  }
  for (const call of [...region.children].filter((each) => !seen.has(each.dataset.call) && !each.matches(".standing"))) {
    seen.add(call.dataset.call);
    // It has just appeared, so a tap on it now was meant for what it covers.
    call.classList.add("arriving");
    document.dispatchEvent(new CustomEvent("player:called", { detail: call.querySelector("p").textContent }));
  }
}

function listen(retryMs) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/me/`);
  const ping = setInterval(() => socket.readyState === WebSocket.OPEN && socket.send("ping"), PING_MS);
  socket.onopen = () => {
    retryMs = 1000;
    // A new socket speaks only if there are notices, and those that the page shows may be gone.
    if (document.querySelector(".call:not(.over)")) look();
  };
  socket.onmessage = ({ data }) => heard(data);
  socket.onclose = () => {
    clearInterval(ping);
    setTimeout(() => (look(), listen(Math.min(retryMs * 2, LONGEST_RETRY_MS))), retryMs * (1 + Math.random()));
  };
}

let title = null;
document.addEventListener("player:called", ({ detail }) => {
  if (!document.hidden) return;
  title ??= document.title;
  document.title = `● ${detail}`;
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (title && document.title.startsWith("● ")) document.title = title;
  title = null;
  if ("listens" in region.dataset) look();
});

region.addEventListener("htmx:afterSwap", shown);
if ("listens" in region.dataset && !document.querySelector("#stage[data-url]")) listen(1000);
