// Plays out a refutation or a solution. The server renders each step.

import { closest, find, get } from "./dom.js";
import { stage } from "./table/elements.js";
import { scaled, setSkipping } from "./table/timing.js";
import { isAnimating } from "./table/updates.js";

const PAUSE_MS = 500;
// Before the first step, there is a sentence to read.
const FIRST_PAUSE_MS = 1800;
const DOUBLE_TAP_MS = 600;

const startsPlaying = () => "autoplay" in get("#playback").dataset;
const mainButton = () => find("#playback .primary");

let isPlaying = startsPlaying();
let timer = 0;
let mainButtonId = mainButton()?.id;
let mainButtonSince = 0;

/** @param {string} href */
function showStep(href) {
  htmx.ajax("GET", href, { source: "#step-requests", target: "#step-requests" });
}

function scheduleNextStep() {
  clearTimeout(timer);
  const href = find("#step-next")?.getAttribute("href");
  if (!isPlaying || !href) return;
  timer = setTimeout(() => showStep(href), scaled(startsPlaying() ? FIRST_PAUSE_MS : PAUSE_MS));
}

stage.addEventListener("click", (event) => {
  const link = closest(event, "#playback a[href]");
  if (!link) return;
  // "Next puzzle" takes the place of "See the solution", perhaps between two taps.
  if (link === mainButton() && performance.now() - mainButtonSince < DOUBLE_TAP_MS) {
    event.preventDefault();
  } else if ("step" in link.dataset) {
    event.preventDefault();
    isPlaying = false;
    clearTimeout(timer);
    if (isAnimating()) setSkipping(true);
    showStep(link.getAttribute("href") ?? "");
  }
});

document.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "#step-back", ArrowRight: "#step-next" }[event.key];
  if (id && !event.altKey && !event.metaKey && !closest(event, ".drawer")) find(id)?.click();
});

document.addEventListener("table:shown", () => {
  isPlaying ||= startsPlaying();
  if (mainButton()?.id === mainButtonId) return;
  mainButtonId = mainButton()?.id;
  mainButtonSince = performance.now();
  mainButton()?.focus({ preventScroll: true });
});

document.addEventListener("table:ready", scheduleNextStep);
scheduleNextStep();
