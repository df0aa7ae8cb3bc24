// Morphs in the part of a tournament's page that htmx polls, without disturbing the reader.

import { find, findAll, get } from "../dom.js";

const live = get("#live");
const offlineNotice = get("#offline");

// What the reader has typed or opened stays. To replace it, the server gives it another id.
const callbacks = {
  /** @type {(old: HTMLElement, fresh: HTMLElement) => boolean} */
  beforeNodeMorphed: (old, fresh) =>
    !(fresh.dataset && "preserve" in fresh.dataset && old.id === fresh.id),
  /** @type {(name: string, element: Element, change: string) => boolean} */
  beforeAttributeUpdated: (name, _element, change) => !(name === "open" && change === "remove"),
};

function markOwnGames() {
  const me = find("#mine")?.dataset.me;
  if (me) for (const each of findAll(`[data-entrant="${me}"]`, live)) each.classList.add("me");
}

/** @param {Node} content */
function morph(content) {
  Idiomorph.morph(live, content, { morphStyle: "innerHTML", callbacks });
  markOwnGames();
}

htmx.defineExtension("live", {
  handleSwap(style, target, fragment) {
    if (style !== "live") return false;
    morph(fragment);
    return [...target.children];
  },
});

// For HTML that another script has fetched.
live.addEventListener("live:update", (event) => {
  const template = document.createElement("template");
  template.innerHTML = /** @type {CustomEvent<string>} */ (event).detail;
  morph(template.content);
});

live.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target === live && document.visibilityState === "hidden") event.preventDefault();
});
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  live.addEventListener(name, () => {
    offlineNotice.hidden = false;
  });
}
live.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  offlineNotice.hidden = xhr.status < 400;
  // It has been deleted. The full page explains that.
  if (xhr.status === 404) location.assign(live.getAttribute("hx-get") ?? "");
});
document.addEventListener("visibilitychange", () => htmx.trigger(live, "wake"));

markOwnGames();
// On a phone, the bracket opens at the round that is being played, or else at the final.
const bracket = find(".bracket", live);
if (bracket?.querySelector(".won")) {
  const round = find(".round:has(.open)", bracket) ?? get(":scope > :last-child", bracket);
  bracket.scrollLeft = round.offsetLeft - get(":scope > :first-child", bracket).offsetLeft;
}
