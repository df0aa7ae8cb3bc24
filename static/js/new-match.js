// Keeps the words about a new match true to what its form holds.

function describe() {
  // A house rule that is left alone shows what the chosen preset says.
  for (const select of document.querySelectorAll("select[data-presets]")) {
    const preset = select.form.querySelector("[name=rules]:checked");
    if (preset) select.options[0].text = `${JSON.parse(select.dataset.presets)[preset.value]} (${preset.labels[0].textContent})`;
  }
  for (const words of document.querySelectorAll("[data-shows]")) {
    const chosen = document.querySelector(`[name="${words.dataset.shows}"]:checked`);
    words.textContent = chosen.dataset.name ?? chosen.labels[0].textContent;
  }
}

document.addEventListener("change", describe);
// A browser restores a form's values after the page's scripts have run, and fires no event for it.
addEventListener("pageshow", () => setTimeout(describe));
describe();

document.addEventListener("click", ({ target }) => {
  if (!("forgetHouseRules" in target.dataset)) return;
  for (const select of target.form.querySelectorAll("select[data-presets]")) select.value = "";
  target.closest("details").querySelector("summary").focus();
  for (const name of ["input", "change"]) target.dispatchEvent(new Event(name, { bubbles: true }));
});
