// Stores values across reloads. A browser may refuse storage to a file, and nothing is then kept.

/**
 * Returns the value that is stored under a key, or null.
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 */
function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(`greffier ${key}`));
  } catch {
    return null;
  }
}

/**
 * Stores a value under a key, as JSON.
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {unknown} value
 */
function remember(store, key, value) {
  try {
    window[store].setItem(`greffier ${key}`, JSON.stringify(value));
  } catch {
    // Storage is refused or full.
  }
}
