// The table's chat. A new message pops up near its seat, unless this browser has muted the sender.

import { find, findAll, get, targetOf } from "../dom.js";
import { loadList, store } from "../storage.js";
import { stage, table } from "./elements.js";
import { announce, showBubble } from "./messages.js";

const drawer = find("#talk");
const messages = () => findAll("#remarks [data-number]").reverse();
let muted = loadList("muted");
let lastSeen = Number(messages().at(-1)?.dataset.number ?? 0);
let isOpen = false;

function showNewMessages() {
  // A message's number is a version of the table, and a restored server goes back to an earlier one.
  lastSeen = Math.min(lastSeen, Number(table().dataset.version));
  for (const button of findAll("[data-mute]"))
    button.ariaPressed = String(muted.includes(button.dataset.mute ?? ""));
  for (const message of messages()) {
    const { number, by = "", tag = "" } = message.dataset;
    message.hidden = muted.includes(tag);
    if (Number(number) <= lastSeen) continue;
    lastSeen = Number(number);
    if (message.hidden) continue;
    announce(message.textContent);
    if (isOpen) continue;
    showBubble(by, get(".said", message).textContent, get("b", message).textContent);
    if (!("mine" in message.dataset)) get("#talk-tool").classList.add("unread");
  }
}

// For a screen on which the chat goes below the table: see multiplayer.css.
function placeDrawer() {
  drawer?.style.setProperty("--stage-bottom", `${stage.offsetTop + stage.offsetHeight}px`);
}

/**
 * Empties the input when a message is sent, so the next can be typed. A failed message is put back.
 * @param {HTMLElement} form
 */
function keepUnsentText(form) {
  /** @type {HTMLInputElement} */
  const input = get("[name=text]", form);
  let sent = "";
  const putBack = () => {
    input.value = `${sent} ${input.value}`.trim();
    sent = "";
  };
  form.addEventListener("htmx:beforeRequest", () => {
    sent = input.value;
    input.value = "";
  });
  form.addEventListener("table:refused", putBack);
  form.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful || putBack());
}

if (drawer) {
  showNewMessages();
  keepUnsentText(get(".chat", drawer));
  document.addEventListener("table:shown", showNewMessages);
  new ResizeObserver(placeDrawer).observe(stage);
  drawer.addEventListener("beforetoggle", ({ newState }) => {
    isOpen = newState === "open";
    get("#talk-tool").classList.remove("unread");
  });
  drawer.addEventListener("keydown", ({ key }) => key === "Escape" && drawer.hidePopover());
  drawer.addEventListener("click", (event) => {
    const sender = targetOf(event).dataset.mute;
    if (!sender) return;
    muted = muted.includes(sender)
      ? muted.filter((other) => other !== sender)
      : [...muted.slice(-30), sender];
    store("muted", muted);
    showNewMessages();
  });
  get(".sayings", drawer).addEventListener("htmx:beforeRequest", () => drawer.hidePopover());
}
