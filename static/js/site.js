// Small comforts on every page. Each form also works without them.

document.documentElement.classList.toggle("can-share", "share" in navigator);
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A home network is plain HTTP, where the clipboard API does not exist.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    const focused = document.activeElement;
    document.body.append(field);
    field.select();
    document.execCommand("copy");
    field.remove();
    focused?.focus();
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  if (button.dataset.share) return navigator.share({ text: button.dataset.share }).catch(() => {});
  await copy(button.dataset.copy);
  button.dataset.label ??= button.textContent;
  button.setAttribute("aria-live", "polite");
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

// Pace, sound and sayings take effect at once. A deck or a language needs the page again.
document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches(".settings") || !(button.name in document.documentElement.dataset)) return;
  event.preventDefault();
  document.documentElement.dataset[button.name] = button.value;
  for (const other of button.parentElement.children) other.ariaPressed = other === button;
  fetch(form.action, { method: "POST", body: new FormData(form, button), redirect: "manual" });
});

// A house rule that is left alone shows what the chosen preset says.
function showPreset() {
  for (const select of document.querySelectorAll("select[data-presets]")) {
    const preset = select.form.querySelector("[name=rules]:checked");
    if (!preset) continue;
    select.options[0].text = `${JSON.parse(select.dataset.presets)[preset.value]} (${preset.labels[0].textContent})`;
  }
}
document.addEventListener("change", showPreset);
showPreset();

// A form that leaves the page is sent once, however often it is tapped.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - form.sentAt < 2000) event.preventDefault();
  else form.sentAt = event.timeStamp;
});
