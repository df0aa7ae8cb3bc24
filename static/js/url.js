// Updates the address bar. WebKit throws after 100 changes in 10 seconds (30 in some versions),
// which a held key can reach. So changes are throttled, and the last one wins.

const THROTTLE_MS = 350;
let isThrottled = false;
/** @type {string | null} */
let pendingUrl = null;

/** @param {string} url */
export function replaceUrl(url) {
  pendingUrl = url;
  if (isThrottled) return;
  history.replaceState(null, "", url);
  isThrottled = true;
  pendingUrl = null;
  setTimeout(() => {
    isThrottled = false;
    if (pendingUrl !== null) replaceUrl(pendingUrl);
  }, THROTTLE_MS);
}
