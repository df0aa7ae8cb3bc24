// The hint and the tracker. Both follow the table as it is shown, which may be behind the server's.

import { shownPly } from "../table/director.js";
import { find, findAll, onMesa, remember, remembered, stage, table } from "../table/dom.js";
import { announce, notice } from "../table/messages.js";

const hintForm = find("#ask-hint");
const trackerForm = find("#ask-tracker");
const strip = find("#tracker");
const isTracking = () => !strip.hidden;
let hint = null;
let trackedPly = null;

// Resolves to the answer's element or, having said why, to null.
async function ask(address, form) {
  let problem = stage.dataset.failed;
  try {
    const request = form ? { method: "POST", body: new FormData(form) } : {};
    const response = await fetch(address, { ...request, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10_000) });
    const text = await response.text();
    if (response.ok) {
      const answer = Object.assign(document.createElement("template"), { innerHTML: text }).content.firstElementChild;
      if (answer.dataset.marked) notice(answer.dataset.marked);
      return answer;
    }
    if (response.headers.get("Content-Type")?.startsWith("text/plain")) problem = text;
  } catch {
    // The general sentence will do.
  }
  if (form) notice(problem);
  return null;
}

// Every swap of the table wipes these marks, also one that changes no card.
function showHint() {
  if (Number(hint?.dataset.ply) !== shownPly() || find(".card.gone")) return;
  const button = findAll(".hand [name=move]").find((each) => each.value === hint.dataset.move);
  if (!button) return;
  for (const each of [button, button.closest(".held").querySelector(".pick")]) each.classList.add("hinted");
  for (const card of button.dataset.targets.split(" ")) onMesa(card)?.classList.add("hinted");
  find(".caption").append(hint.cloneNode(true));
}

hintForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (hintForm.ariaBusy === "true") return;
  if (Number(hint?.dataset.ply) !== shownPly()) {
    hintForm.ariaBusy = true;
    hint = await ask(hintForm.action, hintForm);
    hintForm.ariaBusy = false;
    showHint();
  }
  announce(hint?.textContent);
});

function setTracking(on) {
  strip.hidden = !on;
  trackerForm.querySelector("button").ariaPressed = on;
  const others = remembered("tracking", []).filter((each) => each !== stage.dataset.url);
  remember("tracking", on ? [...others.slice(-20), stage.dataset.url] : others);
}

async function track(form) {
  const ply = (trackedPly = shownPly());
  const answer = await ask(`${trackerForm.action}?ply=${ply}`, form);
  if (ply !== trackedPly) return;
  if (answer) strip.replaceChildren(answer);
  else if (form) setTracking(false);
  // Old counts would mislead. They are dimmed, and asked for again.
  strip.classList.toggle("stale", !answer);
  if (!answer) setTimeout(refresh, 3000, true);
}

function refresh(again) {
  if (isTracking() && table().dataset.status === "playing" && (again || trackedPly !== shownPly())) track();
}

trackerForm.addEventListener("submit", (event) => {
  event.preventDefault();
  setTracking(!isTracking());
  if (isTracking()) track(trackerForm);
});

document.addEventListener("table:shown", () => {
  showHint();
  refresh();
});

setTracking(remembered("tracking", []).includes(stage.dataset.url));
refresh();
