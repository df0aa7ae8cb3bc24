// Saves a setting without leaving the page. It shows at once, and is taken back if it is not saved.

import { remember, remembered } from "./storage.js";

const root = document.documentElement;
const NEED_THE_PAGE_AGAIN = ["deck", "language"];
const RESUME = "settings:resume";
// One request at a time: each answer rewrites the whole cookie from what its request brought.
let saving = Promise.resolve();
const unsaved = new Set();
const lastSaved = new Map();

const rowOf = (button) => [...button.form.querySelectorAll(`button[name="${button.name}"]`)];

function show(button) {
  if (button.name in root.dataset) root.dataset[button.name] = button.value;
  if (button.hasAttribute("aria-pressed")) for (const other of rowOf(button)) other.ariaPressed = other === button;
  document.dispatchEvent(new Event("settings:changed"));
}

async function save(button) {
  const { form, name } = button;
  const request = { method: "POST", body: new FormData(form, button), redirect: "manual", signal: AbortSignal.timeout(10_000) };
  const response = await fetch(form.action, request).catch(() => null);
  unsaved.delete(button);
  if (response?.type === "opaqueredirect") return lastSaved.set(name, button);
  if (![...unsaved].some((other) => other.name === name) && lastSaved.get(name)) show(lastSaved.get(name));
  if (!form.dataset.failed) return;
  const problem = Object.assign(document.createElement("p"), { className: "notice", role: "alert", textContent: form.dataset.failed });
  button.closest("fieldset").append(problem);
}

async function choose(button) {
  const { form, name, value } = button;
  form.querySelector(".notice")?.remove();
  if (!lastSaved.has(name)) lastSaved.set(name, rowOf(button).find((each) => each.ariaPressed === "true"));
  show(button);
  unsaved.add(button);
  await (saving = saving.then(() => save(button)));
  if (!NEED_THE_PAGE_AGAIN.includes(name)) return;
  // Without a word of its own for a failure, the form is sent the plain way, which has one.
  if (lastSaved.get(name) !== button) return form.dataset.failed || form.requestSubmit(Object.assign(button, { plain: true }));
  while (unsaved.size) await saving;
  if (form.matches(".settings")) remember(RESUME, `.settings [name="${name}"][value="${value}"]`);
  location.replace(form.elements.next.value);
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".settings, .language") || event.submitter.plain) return;
  event.preventDefault();
  choose(event.submitter);
});

// What is still on its way when the page goes is sent together.
addEventListener("pagehide", () => {
  for (const form of new Set([...unsaved].map((button) => button.form))) {
    const body = new FormData(form);
    for (const button of unsaved) if (button.form === form) body.set(button.name, button.value);
    navigator.sendBeacon(form.action, body);
  }
});

function reveal(part) {
  part?.closest("[popover]")?.showPopover();
  part?.scrollIntoView({ block: "center" });
  part?.focus();
}

document.addEventListener("click", (event) => {
  const id = event.target.closest("[data-reveals]")?.dataset.reveals;
  if (!id) return;
  event.preventDefault();
  reveal(document.querySelector(`#${id} [aria-pressed="true"]`));
});

const resume = remembered(RESUME, null);
if (resume) {
  remember(RESUME, null);
  reveal(document.querySelector(resume));
}
