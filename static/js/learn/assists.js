// The hint and the card tracker. Both follow the table on the page, which may be behind the server's.

import { find, get } from "../dom.js";
import { loadList, store } from "../storage.js";
import { cardOnMesa, splitCards, stage, table } from "../table/elements.js";
import { announce, showNotice } from "../table/messages.js";
import { shownPly } from "../table/updates.js";

const tableUrl = stage.dataset.url ?? "";
const hintForm = get("#ask-hint");
const trackerForm = get("#ask-tracker");
const tracker = get("#tracker");
const isTracking = () => !tracker.hidden;
const currentHint = () => find(`#hint [data-ply="${shownPly()}"]`);
/** @type {number | null} */
let trackedPly = null;

stage.addEventListener("match:assisted", ({ detail }) => showNotice(detail.notice));

// Every swap of the table removes the hint's highlights, even a swap that changes no card.
function showHint() {
  const hint = currentHint();
  if (!hint || find(".card.gone")) return;
  // By eye, a move has no button: the player ticks the cards themselves.
  const button = find(`.hand [name=move][value="${hint.dataset.move}"]`);
  if (!button && !find(".hand .touch")) return;
  const cards = splitCards(hint.dataset.cards).map(
    (card) => cardOnMesa(card) ?? find(`#held-${card} :is(.pick, .touch)`),
  );
  for (const each of [button, ...cards]) each?.classList.add("hinted");
  get(".caption").append(hint.cloneNode(true));
}

hintForm.addEventListener("htmx:confirm", (event) => {
  if (!currentHint() && !hintForm.matches(".htmx-request")) return;
  event.preventDefault();
  announce(currentHint()?.textContent);
});
get("#hint").addEventListener("htmx:afterSwap", () => {
  showHint();
  announce(currentHint()?.textContent);
});

/** @param {boolean} isOn */
function setTracking(isOn) {
  tracker.hidden = !isOn;
  get("button", trackerForm).ariaPressed = String(isOn);
  const others = loadList("tracking").filter((url) => url !== tableUrl);
  store("tracking", isOn ? [...others.slice(-20), tableUrl] : others);
}

function refreshTracker(force = false) {
  const isStale = force || trackedPly !== shownPly();
  if (isTracking() && table().dataset.status === "playing" && isStale)
    htmx.trigger(tracker, "refresh");
}

trackerForm.addEventListener("htmx:confirm", (event) => {
  setTracking(!isTracking());
  if (!isTracking()) event.preventDefault();
});

for (const source of [trackerForm, tracker]) {
  source.addEventListener("htmx:configRequest", ({ detail }) => {
    trackedPly = shownPly();
    detail.parameters.ply = trackedPly;
  });
  source.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => {
    if (source === trackerForm && !successful) {
      setTracking(false);
      return;
    }
    // Old counts would mislead, so they are dimmed until a retry succeeds.
    tracker.classList.toggle("stale", !successful);
    if (!successful) setTimeout(() => refreshTracker(true), 3000);
  });
}

document.addEventListener("table:shown", () => {
  showHint();
  refreshTracker();
});

setTracking(loadList("tracking").includes(tableUrl));
htmx.process(tracker);
refreshTracker();
