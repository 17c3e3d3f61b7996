// Undo and redo, over states that are never changed in place.

export class History {
  #past = [];
  #future = [];
  #run = null;

  constructor(state) {
    this.state = state;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Successive changes with the same `run`, such as the keys of one mark, are undone together. */
  push(state, run = null) {
    if (run === null || run !== this.#run) this.#past.push(this.state);
    [this.state, this.#future, this.#run] = [state, [], run];
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.state);
    [this.state, this.#run] = [from.pop(), null];
  }
}

/** "undo" or "redo", where the key is one of their usual shortcuts. */
export function historyKey({ key, ctrlKey, metaKey, shiftKey }) {
  if (!ctrlKey && !metaKey) return null;
  return shiftKey || key.toLowerCase() === "y" ? "redo" : "undo";
}
