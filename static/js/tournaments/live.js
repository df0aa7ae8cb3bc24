// Keeps the part of a page that htmx asks for again and again current, without disturbing its reader.

const live = document.getElementById("live");
const offline = document.getElementById("offline");

// What has been typed or opened is the reader's. The server gives it another id when it must go.
const callbacks = {
  beforeNodeMorphed: (old, fresh) => !(fresh.dataset && "keeps" in fresh.dataset && old.id === fresh.id),
  beforeAttributeUpdated: (name, node, change) => !(name === "open" && change === "remove"),
};

function markOwnGames() {
  const me = document.getElementById("mine")?.dataset.me;
  if (me) for (const each of live.querySelectorAll(`[data-entrant="${me}"]`)) each.classList.add("me");
}

htmx.defineExtension("live", {
  handleSwap(style, target, fragment) {
    if (style !== "live") return false;
    Idiomorph.morph(target, fragment, { morphStyle: "innerHTML", callbacks });
    markOwnGames();
    return [...target.children];
  },
});

live.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target === live && document.visibilityState === "hidden") event.preventDefault();
});
for (const name of ["htmx:sendError", "htmx:timeout"]) live.addEventListener(name, () => (offline.hidden = false));
live.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  offline.hidden = xhr.status < 400;
  // It is gone, and its page will explain.
  if (xhr.status === 404) location.assign(live.getAttribute("hx-get"));
});
document.addEventListener("visibilitychange", () => htmx.trigger(live, "wake"));

markOwnGames();
// On a phone, the bracket opens at the round that is being played, or else at the final.
const bracket = live.querySelector(".bracket");
if (bracket?.querySelector(".won")) {
  const round = bracket.querySelector(".round:has(.open)") ?? bracket.lastElementChild;
  bracket.scrollLeft = round.offsetLeft - bracket.firstElementChild.offsetLeft;
}
