// A form whose answer follows it as it changes. The address follows too, so that it can be shared.

import { showAddress } from "../address.js";

const form = document.querySelector("form[hx-target='#answer']");
const failure = Object.assign(document.createElement("p"), { className: "notice", role: "alert", textContent: form.dataset.failed });

document.addEventListener("htmx:afterSettle", () => {
  failure.remove();
  const { address } = document.getElementById("answer").dataset;
  if (!address) return;
  showAddress(address);
  document.querySelector(".masthead [name=next]").value = address;
});

// The answer on the page is then not the answer to the form, which must not go unsaid.
for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  form.addEventListener(name, () => document.getElementById("answer").prepend(failure));
}

// Only a card that is on the mesa can be the last one played.
function offerLast() {
  const { last } = form.elements;
  if (!last) return;
  const mesa = new FormData(form).getAll("mesa");
  for (const option of last.options) option.hidden = option.disabled = option.value !== "" && !mesa.includes(option.value);
  if (last.selectedOptions[0].disabled) last.value = "";
}
// Before the same event sends the form.
form.addEventListener("input", offerLast, true);
offerLast();
