// Only someone who is looking at the waiting page is seated without being asked.

const wait = document.getElementById("wait");

wait.addEventListener("htmx:configRequest", ({ detail }) => {
  if (document.visibilityState === "hidden") detail.parameters.hidden = 1;
});
addEventListener("pagehide", () => navigator.sendBeacon(wait.dataset.alive, new FormData(document.getElementById("stop"))));

const title = document.title;
wait.addEventListener("htmx:afterSwap", () => {
  const state = document.getElementById("seek-state");
  document.title = "called" in state.dataset ? `● ${state.dataset.called}` : title;
});
