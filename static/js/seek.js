// Only someone who is looking at the waiting page is seated without being asked.

const wait = document.getElementById("wait");
const stop = document.getElementById("stop");

wait.addEventListener("htmx:configRequest", ({ detail }) => {
  if (document.visibilityState === "hidden") detail.parameters.hidden = 1;
});
addEventListener("pagehide", () => navigator.sendBeacon(wait.dataset.alive, new FormData(stop)));

// The wait hears that the seek has stopped before the next page comes, and must not overtake it.
stop.addEventListener("submit", () =>
  wait.addEventListener("htmx:beforeOnLoad", (event) => {
    if (event.detail.xhr.getResponseHeader("HX-Redirect")?.includes("lapsed")) event.preventDefault();
  }),
);

const title = document.title;
wait.addEventListener("htmx:afterSwap", () => {
  const state = document.getElementById("seek-state");
  document.title = "called" in state.dataset ? `● ${state.dataset.called}` : title;
});
