// JSON values in localStorage. Nothing stored here is important.

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
function load(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @type {(key: string) => string[]} */
export const loadList = (key) => load(key, []);

/** @type {(key: string) => string | null} */
export const loadText = (key) => load(key, null);

/** @type {(key: string, value: string[] | string | null) => void} */
export const store = (key, value) => {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Private browsing can refuse storage.
  }
};
