// For a page that is looked at without being touched. It may be refused, and is unknown over plain HTTP.

const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
