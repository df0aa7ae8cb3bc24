// The weekly time, in this browser's own zone.

for (const time of document.querySelectorAll("time[data-own]")) {
  const format = { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" };
  time.textContent = `${new Date(time.dateTime).toLocaleString(document.documentElement.lang, format)} (${time.dataset.own})`;
}

const zones = document.querySelector("[data-own-zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones?.querySelector(`[value="${own}"]`)) zones.value = own;
