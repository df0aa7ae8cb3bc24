// Steps through a replay without leaving the page. The server renders every position.

import { closest, find, findAll, get, targetOf } from "../dom.js";
import { stage } from "../table/elements.js";
import { announce } from "../table/messages.js";
import { scaled, setSkipping } from "../table/timing.js";
import { isAnimating } from "../table/updates.js";
import { replaceUrl } from "../url.js";

const PAUSE_MS = 900;
/** @type {HTMLInputElement & {form: HTMLFormElement}} */
const slider = get("#slider");
const autoplay = get("#autoplay");
const lastStep = Number(slider.max);
const shownStep = () => Number(get("#steps").dataset.at);
const isPlaying = () => autoplay.ariaPressed === "true";

// The wanted step runs ahead of the table while a key is held or the slider is dragged.
let wantedStep = shownStep();
let receivedStep = wantedStep;
/** @type {number | null} */
let requestedStep = null;
let autoplayTimer = 0;

/** @param {number} step */
function setWantedStep(step) {
  wantedStep = Math.max(0, Math.min(lastStep, step));
  slider.value = String(wantedStep);
}

/** @param {number} step */
function goTo(step) {
  setWantedStep(step);
  if (isAnimating()) setSkipping(true);
  if (wantedStep !== receivedStep) fetchWantedStep();
}

// One request at a time, and always for the newest wanted step.
function fetchWantedStep() {
  if (requestedStep !== null) return;
  requestedStep = wantedStep;
  htmx.trigger(slider.form, "step");
}

slider.form.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.step = requestedStep;
  if (requestedStep === receivedStep + 1) detail.parameters.animate = 1;
});

slider.form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) receivedStep = requestedStep ?? receivedStep;
  else {
    setPlaying(false);
    setWantedStep(receivedStep);
  }
  requestedStep = null;
  // In a timer, because htmx accepts no new request from the form until this event is over.
  if (wantedStep !== receivedStep) setTimeout(() => goTo(wantedStep));
});

/** @param {boolean} isOn */
function setPlaying(isOn) {
  autoplay.ariaPressed = String(isOn);
  clearTimeout(autoplayTimer);
  if (isOn) goTo(wantedStep === lastStep ? 0 : wantedStep + 1);
}

function scheduleNextStep() {
  clearTimeout(autoplayTimer);
  if (shownStep() === lastStep) {
    setPlaying(false);
    return;
  }
  // A count, or the end of a chica, takes longer to read than a play.
  const pause = scaled(find(".verdict .outcome") ? PAUSE_MS * 5 : PAUSE_MS);
  autoplayTimer = setTimeout(
    () => (isAnimating() ? scheduleNextStep() : goTo(wantedStep + 1)),
    pause,
  );
}

/** @param {number} step */
function jumpTo(step) {
  setPlaying(false);
  goTo(step);
}

/** @type {Record<string, () => number>} */
const DESTINATIONS = {
  first: () => 0,
  back: () => wantedStep - 1,
  next: () => wantedStep + 1,
  last: () => lastStep,
};
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

function markCurrentStep() {
  const step = shownStep();
  const x = `${(100 * step) / (lastStep || 1)}%`;
  for (const end of ["x1", "x2"]) find("#cursor")?.setAttribute(end, x);
  for (const link of findAll("#moves a"))
    link.ariaCurrent = Number(link.dataset.step) === step ? "step" : null;
  slider.ariaValueText = get(".verdict .place, .verdict .outcome").textContent;
}

document.addEventListener("table:shown", () => {
  markCurrentStep();
  if (shownStep() !== wantedStep) return;
  const { link = "" } = get("#steps").dataset;
  replaceUrl(link);
  for (const field of findAll("#menu [name=next]")) field.setAttribute("value", link);
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not be announced.
  announce(get(".verdict .words").innerText);
  if (isPlaying()) scheduleNextStep();
});

stage.addEventListener("click", (event) => {
  const control = closest(event, "[data-go], [data-step], #graph");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (control.dataset.go) {
    jumpTo(DESTINATIONS[control.dataset.go]());
    return;
  }
  const { x, width } = control.getBoundingClientRect();
  jumpTo(Number(control.dataset.step ?? Math.round(((event.clientX - x) / width) * lastStep)));
  scrollTo({ top: 0 });
});

document.addEventListener("keydown", (event) => {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || closest(event, ".drawer")) return;
  if (key in KEYS) jumpTo(DESTINATIONS[KEYS[key]]());
  else if (key === " " && !closest(event, "button, summary")) setPlaying(!isPlaying());
  else return;
  event.preventDefault();
});

slider.addEventListener("input", () => jumpTo(slider.valueAsNumber));
autoplay.addEventListener("click", () => setPlaying(!isPlaying()));

// The review form was rendered at an earlier step. Its response must return to the current one.
stage.addEventListener("submit", (event) => {
  const form = closest(event, ".ask-review");
  if (form) get("[name=step]", form).setAttribute("value", String(wantedStep));
});

// When the review arrives, the current step is fetched again to show its grade.
stage.addEventListener("htmx:afterSettle", (event) => {
  const target = targetOf(event);
  if (target.id !== "review" || target.hasAttribute("hx-get")) return;
  announce(find("#review .decided, #review .notice")?.textContent);
  fetchWantedStep();
});

markCurrentStep();
