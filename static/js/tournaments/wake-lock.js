// Keeps the screen on. The browser can refuse, and over plain HTTP the API does not exist.

function requestWakeLock() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", requestWakeLock);
requestWakeLock();
