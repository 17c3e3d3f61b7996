// What the browser remembers for us. It may refuse, as in a private window, and the page works all the same.

export function recall(store, name) {
  try {
    return JSON.parse(window[store].getItem(`puzzlelens.${name}`));
  } catch {
    return null;
  }
}

export function remember(store, name, value) {
  try {
    window[store].setItem(`puzzlelens.${name}`, JSON.stringify(value));
  } catch {
    // Only a convenience is lost.
  }
}
