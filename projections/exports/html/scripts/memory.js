// What outlives a reload. A browser may refuse storage to a file, and the page then just forgets.

function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(`greffier ${key}`));
  } catch {
    return null;
  }
}

function remember(store, key, value) {
  try {
    window[store].setItem(`greffier ${key}`, JSON.stringify(value));
  } catch {}
}
