// Keeps the address bar on what the page shows. WebKit throws after 100 changes in 10 seconds, or
// in 30 in some versions, which a held key can reach: so they are spaced out, and the last one wins.

const APART_MS = 350;
let resting = false;
let wanted = null;

export function showAddress(address) {
  wanted = address;
  if (resting) return;
  history.replaceState(null, "", wanted);
  [resting, wanted] = [true, null];
  setTimeout(() => {
    resting = false;
    if (wanted !== null) showAddress(wanted);
  }, APART_MS);
}
