// Steps through a replay without leaving the page. Every position is rendered by the server.

import { showAddress } from "../address.js";
import { isPerforming } from "../table/director.js";
import { find, findAll, stage } from "../table/dom.js";
import { announce } from "../table/messages.js";
import { hurry, scaled } from "../table/pace.js";

const PAUSE_MS = 900;
const slider = find("#slider");
const autoplay = find("#autoplay");
const last = Number(slider.max);
const shown = () => Number(find("#steps").dataset.at);
const isPlaying = () => autoplay.ariaPressed === "true";

// `wanted` runs ahead of the table while a key is held or the slider is dragged.
let wanted = shown();
let received = wanted;
let asked = null;
let timer;

function go(step) {
  wanted = slider.value = Math.max(0, Math.min(last, step));
  if (isPerforming()) hurry(true);
  if (wanted !== received) fetchWanted();
}

// One request at a time, and always for the latest wish.
function fetchWanted() {
  if (asked !== null) return;
  asked = wanted;
  htmx.trigger(slider.form, "step");
}

slider.form.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.step = asked;
  if (asked === received + 1) detail.parameters.animate = 1;
});

slider.form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) received = asked;
  else {
    setPlaying(false);
    wanted = slider.value = received;
  }
  asked = null;
  // Once htmx has let go of the form.
  if (wanted !== received) setTimeout(() => go(wanted));
});

function setPlaying(on) {
  autoplay.ariaPressed = on;
  clearTimeout(timer);
  if (on) go(wanted === last ? 0 : wanted + 1);
}

function playOn() {
  clearTimeout(timer);
  if (shown() === last) return setPlaying(false);
  // A count, or the end of a chica, takes longer to read than a play.
  const pause = scaled(find(".verdict .outcome") ? PAUSE_MS * 5 : PAUSE_MS);
  timer = setTimeout(() => (isPerforming() ? playOn() : go(wanted + 1)), pause);
}

function jump(step) {
  setPlaying(false);
  go(step);
}
const MOVES = { first: () => 0, back: () => wanted - 1, next: () => wanted + 1, last: () => last };
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

function mark() {
  const at = shown();
  const here = `${(100 * at) / (last || 1)}%`;
  for (const end of ["x1", "x2"]) find("#cursor")?.setAttribute(end, here);
  for (const link of findAll("#moves a")) link.ariaCurrent = Number(link.dataset.step) === at ? "step" : null;
  slider.ariaValueText = find(".verdict .place, .verdict .outcome").textContent;
}

document.addEventListener("table:shown", () => {
  mark();
  if (shown() !== wanted) return;
  const { link } = find("#steps").dataset;
  showAddress(link);
  for (const field of findAll("#menu [name=next]")) field.value = link;
  announce(find(".verdict .words").innerText);
  if (isPlaying()) playOn();
});

stage.addEventListener("click", (event) => {
  const control = event.target.closest("[data-go], [data-step], #graph");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (control.dataset.go) return jump(MOVES[control.dataset.go]());
  const { x, width } = control.getBoundingClientRect();
  jump(Number(control.dataset.step ?? Math.round(((event.clientX - x) / width) * last)));
  scrollTo({ top: 0 });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest(".drawer")) return;
  if (key in KEYS) jump(MOVES[KEYS[key]]());
  else if (key === " " && !target.closest("button, summary")) setPlaying(!isPlaying());
  else return;
  event.preventDefault();
});

slider.addEventListener("input", () => jump(slider.valueAsNumber));
autoplay.addEventListener("click", () => setPlaying(!isPlaying()));

// The review's panel was drawn at an earlier move, and its answer must come back to this one.
stage.addEventListener("submit", ({ target }) => {
  if (target.matches(".ask-review")) target.elements.step.value = wanted;
});

// When the review arrives, the move on the table gets its grade too.
stage.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "review" || target.hasAttribute("hx-get")) return;
  announce(find("#review .decided, #review .notice")?.textContent);
  fetchWanted();
});

mark();
