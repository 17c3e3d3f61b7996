// The game in progress, with its undo history and what the page is saying about it. It survives a reload.

import { History } from "../history.js";
import { recall, remember } from "../storage.js";

/** Fires "change" when the game, the advice or the walkthrough has changed. */
class Table extends EventTarget {
  history = null;
  /** { title, text, tone, step, candidates, mistakes }: any part of a hint or a check, until the next move. */
  advice = null;
  /** { steps, games, index, summary, by_logic }, while the walkthrough is open. */
  walk = null;

  constructor() {
    super();
    const game = recall("sessionStorage", "game");
    if (game) this.history = new History(game);
  }

  get game() {
    return this.history?.state;
  }

  /** Make a move. A new puzzle is a move too, so that Undo brings the old game back. */
  play(game, advice = null) {
    if (this.history) this.history.push(game);
    else this.history = new History(game);
    this.#moved(advice);
  }

  /** "undo" or "redo". */
  travel(direction) {
    this.history[direction]();
    this.#moved(null);
  }

  show(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }

  #moved(advice) {
    remember("sessionStorage", "game", this.game);
    this.show({ advice, walk: null });
  }
}

export const table = new Table();
