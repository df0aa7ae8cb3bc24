// Table talk: new remarks pop up near their seat, unless this browser has muted their speaker.

import { remember, remembered } from "../storage.js";
import { find, findAll, table } from "./dom.js";
import { announce, speak } from "./messages.js";

const drawer = document.getElementById("talk");
const remarks = () => findAll("#remarks [data-number]").reverse();
let muted = remembered("muted", []);
let heard = Number(remarks().at(-1)?.dataset.number ?? 0);
let isOpen = false;

function listen() {
  // A remark's number is a version of the table, and a restored server goes back to an earlier one.
  heard = Math.min(heard, table().dataset.version);
  for (const button of findAll("[data-mute]")) button.ariaPressed = muted.includes(button.dataset.mute);
  for (const remark of remarks()) {
    const { number, by, tag } = remark.dataset;
    remark.hidden = muted.includes(tag);
    if (number <= heard) continue;
    heard = Number(number);
    if (remark.hidden) continue;
    announce(remark.textContent);
    if (isOpen) continue;
    speak(by, remark.querySelector(".said").textContent, remark.querySelector("b").textContent);
    if (!("mine" in remark.dataset)) find("#talk-tool").classList.add("unread");
  }
}

// On a small screen it lies over the score and the seats, and ends where the cards begin.
function fit() {
  const mesa = find(".mesa")?.getBoundingClientRect();
  drawer.style.setProperty("--room", mesa ? `${mesa.top + scrollY - 2}px` : null);
}

// The message leaves the box as it is sent, so the next can be typed. One that fails comes back.
function keepUnsent(form) {
  const box = form.elements.text;
  let sent = "";
  const giveBack = () => {
    box.value = `${sent} ${box.value}`.trim();
    sent = "";
  };
  form.addEventListener("htmx:beforeRequest", () => ([sent, box.value] = [box.value, ""]));
  form.addEventListener("table:refused", giveBack);
  form.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful || giveBack());
}

if (drawer) {
  listen();
  keepUnsent(drawer.querySelector(".chat"));
  document.addEventListener("table:shown", () => (listen(), isOpen && fit()));
  addEventListener("resize", fit);
  drawer.addEventListener("beforetoggle", ({ newState }) => {
    isOpen = newState === "open";
    fit();
    find("#talk-tool").classList.remove("unread");
  });
  drawer.addEventListener("keydown", ({ key }) => key === "Escape" && drawer.hidePopover());
  drawer.addEventListener("click", ({ target }) => {
    if (!target.dataset.mute) return;
    const key = target.dataset.mute;
    muted = muted.includes(key) ? muted.filter((other) => other !== key) : [...muted.slice(-30), key];
    remember("muted", muted);
    listen();
  });
  drawer.querySelector(".sayings").addEventListener("htmx:beforeRequest", () => drawer.hidePopover());
}
