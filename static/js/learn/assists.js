// The hint and the tracker. Both follow the table as it is shown, which may be behind the server's.

import { remember, remembered } from "../storage.js";
import { shownPly } from "../table/director.js";
import { cardsIn, find, findAll, onMesa, stage, table } from "../table/dom.js";
import { announce, notice } from "../table/messages.js";

const hintForm = find("#ask-hint");
const trackerForm = find("#ask-tracker");
const strip = find("#tracker");
const isTracking = () => !strip.hidden;
const currentHint = () => find(`#hint [data-ply="${shownPly()}"]`);
let trackedPly = null;

stage.addEventListener("match:assisted", ({ detail }) => notice(detail.notice));

// Every swap of the table wipes these marks, also one that changes no card.
function showHint() {
  const hint = currentHint();
  if (!hint || find(".card.gone")) return;
  // By eye there is no button for a move: the cards themselves are touched.
  const button = findAll(".hand [name=move]").find((each) => each.value === hint.dataset.move);
  if (!button && !find(".hand .touch")) return;
  const cards = cardsIn(hint.dataset.cards).map((card) => onMesa(card) ?? find(`#held-${card} :is(.pick, .touch)`));
  for (const each of [button, ...cards]) each?.classList.add("hinted");
  find(".caption").append(hint.cloneNode(true));
}

hintForm.addEventListener("htmx:confirm", (event) => {
  if (!currentHint() && !hintForm.matches(".htmx-request")) return;
  event.preventDefault();
  announce(currentHint()?.textContent);
});
find("#hint").addEventListener("htmx:afterSwap", () => {
  showHint();
  announce(currentHint()?.textContent);
});

function setTracking(on) {
  strip.hidden = !on;
  trackerForm.querySelector("button").ariaPressed = on;
  const others = remembered("tracking", []).filter((each) => each !== stage.dataset.url);
  remember("tracking", on ? [...others.slice(-20), stage.dataset.url] : others);
}

function refresh(again) {
  const isBehind = again || trackedPly !== shownPly();
  if (isTracking() && table().dataset.status === "playing" && isBehind) htmx.trigger(strip, "refresh");
}

trackerForm.addEventListener("htmx:confirm", (event) => {
  setTracking(!isTracking());
  if (!isTracking()) event.preventDefault();
});

for (const asker of [trackerForm, strip]) {
  asker.addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.ply = trackedPly = shownPly()));
  asker.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => {
    if (asker === trackerForm && !successful) return setTracking(false);
    // Old counts would mislead. They are dimmed, and asked for again.
    strip.classList.toggle("stale", !successful);
    if (!successful) setTimeout(refresh, 3000, true);
  });
}

document.addEventListener("table:shown", () => {
  showHint();
  refresh();
});

setTracking(remembered("tracking", []).includes(stage.dataset.url));
htmx.process(strip);
refresh();
