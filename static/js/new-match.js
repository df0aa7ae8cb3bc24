// Keeps the description of a new match in step with its form.

import { closest, find, findAll, get } from "./dom.js";

/** @type {(root?: ParentNode) => HTMLSelectElement[]} */
const houseRules = (root) => findAll("select[data-presets]", root);
/** @param {HTMLInputElement} input */
const labelOf = (input) => input.labels?.[0].textContent?.trim() ?? "";

function updateDescription() {
  // The first option of each house rule shows the value that the chosen preset gives it.
  for (const select of houseRules()) {
    /** @type {HTMLInputElement | null} */
    const preset = select.form && find("[name=rules]:checked", select.form);
    if (!preset) continue;
    const values = JSON.parse(select.dataset.presets ?? "{}");
    select.options[0].text = `${values[preset.value]} (${labelOf(preset)})`;
  }
  for (const output of findAll("[data-shows]")) {
    /** @type {HTMLInputElement} */
    const chosen = get(`[name="${output.dataset.shows}"]:checked`);
    output.textContent = chosen.dataset.name ?? labelOf(chosen);
  }
}

document.addEventListener("change", updateDescription);
// A browser restores a form's values after the page's scripts have run, and fires no event for it.
addEventListener("pageshow", () => setTimeout(updateDescription));
updateDescription();

document.addEventListener("click", (event) => {
  /** @type {HTMLButtonElement | null} */
  const reset = closest(event, "[data-forget-house-rules]");
  if (!reset?.form) return;
  for (const select of houseRules(reset.form)) select.value = "";
  reset.closest("details")?.querySelector("summary")?.focus();
  for (const name of ["input", "change"]) reset.dispatchEvent(new Event(name, { bubbles: true }));
});
