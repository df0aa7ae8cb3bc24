// A form whose result updates as it changes. The URL updates too, so that it can be shared.

import { createAlert, find, get } from "../dom.js";
import { replaceUrl } from "../url.js";

/** @type {HTMLFormElement} */
const form = get("form[hx-target='#answer']");
const failure = createAlert(form.dataset.failed);

document.addEventListener("htmx:afterSettle", () => {
  failure.remove();
  const url = get("#answer").dataset.address;
  if (!url) return;
  replaceUrl(url);
  get(".masthead [name=next]").setAttribute("value", url);
});

// After a failed request the result no longer matches the form, so the page says so.
for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  form.addEventListener(name, () => get("#answer").prepend(failure));
}

// Only a card that is on the mesa can be the last one played.
function updateLastCardOptions() {
  /** @type {HTMLSelectElement | null} */
  const select = find("[name=last]", form);
  if (!select) return;
  const mesa = new FormData(form).getAll("mesa");
  for (const option of select.options) {
    option.disabled = option.value !== "" && !mesa.includes(option.value);
    option.hidden = option.disabled;
  }
  if (select.selectedOptions[0].disabled) select.value = "";
}
// In the capture phase, before htmx sends the form for the same event.
form.addEventListener("input", updateLastCardOptions, true);
updateLastCardOptions();
