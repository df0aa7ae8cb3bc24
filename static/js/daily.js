// Counts down from the seconds that the server gave, so the browser's date and zone do not matter.

const timer = document.querySelector("[data-seconds]");
const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

if (timer) {
  // Date.now(), because performance.now() stands still while a phone sleeps.
  const endsAt = Date.now() + timer.dataset.seconds * 1000;
  const ticking = setInterval(() => {
    const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    timer.textContent = [left / 3600, (left / 60) % 60, left % 60].map(twoDigits).join(":");
    if (left) return;
    clearInterval(ticking);
    document.querySelector("#new-deal").hidden = false;
  }, 500);
}
