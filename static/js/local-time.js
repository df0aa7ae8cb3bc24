// Shows a circle's weekly time in the browser's time zone, and preselects that zone in a form.

import { find, findAll } from "./dom.js";

/** @type {HTMLTimeElement[]} */
const times = findAll("time[data-own]");
for (const time of times) {
  const local = new Date(time.dateTime).toLocaleString(document.documentElement.lang, {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  time.textContent = `${local} (${time.dataset.own})`;
}

/** @type {HTMLSelectElement | null} */
const zones = find("[data-own-zone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones?.querySelector(`[value="${ownZone}"]`)) zones.value = ownZone;
