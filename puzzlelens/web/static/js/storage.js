// What the browser remembers for us. It may refuse, as in a private window, and the page works all the same.
// A `store` is "localStorage" or "sessionStorage", by name, since merely reaching for one can throw.

const OURS = "puzzlelens.";

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const recall = (store, name) => attempt(() => JSON.parse(window[store].getItem(OURS + name)), null);

/** The values whose names begin with `prefix`. */
export function recallAll(store, prefix) {
  const keys = attempt(() => Object.keys(window[store]), []).filter((key) => key.startsWith(OURS + prefix));
  return keys.map((key) => recall(store, key.slice(OURS.length)));
}

/** False if the browser refused. */
export const remember = (store, name, value) =>
  attempt(() => {
    window[store].setItem(OURS + name, JSON.stringify(value));
    return true;
  }, false);

export const forget = (store, name) => attempt(() => window[store].removeItem(OURS + name));

/** Call `listener(rest of the name, value or null)` when another tab changes a value whose name has this prefix. */
export function onChangeElsewhere(prefix, listener) {
  addEventListener("storage", ({ key }) => {
    if (!key?.startsWith(OURS + prefix)) return;
    const name = key.slice(OURS.length);
    listener(name.slice(prefix.length), recall("localStorage", name));
  });
}
