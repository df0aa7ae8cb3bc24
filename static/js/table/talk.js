// Table talk: new remarks pop up at their seat, unless this browser has muted that seat.

import { find, findAll, remember, remembered, stage, table } from "./dom.js";
import { announce, speak } from "./messages.js";

const drawer = document.getElementById("talk");
const remarks = () => findAll("#remarks [data-number]").reverse();
const muteKey = (seat) => `${stage.dataset.url}${seat}`;
let muted = remembered("muted", []);
let heard = Number(remarks().at(-1)?.dataset.number ?? 0);

function listen() {
  for (const button of findAll("[data-mute]")) button.ariaPressed = muted.includes(muteKey(button.dataset.mute));
  for (const remark of remarks()) {
    const { number, by } = remark.dataset;
    remark.hidden = muted.includes(muteKey(by));
    if (number <= heard) continue;
    heard = Number(number);
    if (remark.hidden) continue;
    speak(by, remark.querySelector(".said").textContent);
    announce(remark.textContent);
    if (by !== table().dataset.seat && !drawer.matches(":popover-open")) find("#talk-tool").classList.add("unread");
  }
}

if (drawer) {
  listen();
  document.addEventListener("table:shown", listen);
  drawer.addEventListener("toggle", () => find("#talk-tool").classList.remove("unread"));
  drawer.addEventListener("click", ({ target }) => {
    if (!target.dataset.mute) return;
    const key = muteKey(target.dataset.mute);
    muted = muted.includes(key) ? muted.filter((other) => other !== key) : [...muted.slice(-30), key];
    remember("muted", muted);
    listen();
  });
  let wasRefused = false;
  drawer.addEventListener("htmx:beforeRequest", () => (wasRefused = false));
  drawer.addEventListener("table:refused", () => (wasRefused = true));
  drawer.addEventListener("htmx:afterRequest", ({ target: form, detail }) => {
    if (form.matches(".sayings")) drawer.hidePopover();
    else if (detail.successful && !wasRefused) form.elements.text.value = "";
  });
}
