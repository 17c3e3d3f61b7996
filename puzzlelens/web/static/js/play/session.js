// The game that is open, with its undo history and what the page is saying about it. Every change is saved.

import { layoutOf } from "../grid/layout.js";
import { History } from "../history.js";
import { recall, remember } from "../storage.js";
import { isDone } from "./candidates.js";
import { entryIn, same } from "./game.js";
import { savedGames } from "./saved-games.js";

/** A hint stands until it has been carried out, or a digit that it may rest on is taken back. */
const stillStands = ({ step, opened, entries }, game) =>
  !isDone(game, step, opened) && Object.entries(entries).every(([cell, digit]) => entryIn(game, cell) === digit);

/** Fires "open" for another game, "move" for another position, and "change" for anything that is to be drawn. */
class Session extends EventTarget {
  game = null;
  history = null;
  /** { title, text, tone, mistakes }, until the next move. A hint also has { step, opened, entries, isHalf }. */
  advice = null;
  /** While the walkthrough is open. */
  walk = null;
  #opening = null;

  constructor() {
    super();
    savedGames.addEventListener("elsewhere", ({ detail }) => this.#follow(detail));
  }

  /** The game that this tab had open, or else the one that was played last in any. */
  get lastGame() {
    const id = recall("sessionStorage", "playing");
    return savedGames.all.find((game) => game.id === id) ?? savedGames.all[0];
  }

  /** Open a new or saved game, or the open one as it stands after a correction. */
  async open(game) {
    this.#opening = game;
    const layout = await layoutOf(game.puzzle);
    if (this.#opening !== game) return;
    remember("sessionStorage", "playing", game.id);
    this.#record(game);
    this.#arrive({ ...game, layout }, null);
    this.dispatchEvent(new Event("open"));
  }

  /** Take the marks of `game` as a move. */
  move({ marks }, advice = null) {
    this.history.push(marks);
    this.#moved(advice);
  }

  /** "undo" or "redo". */
  travel(direction) {
    this.history[direction]();
    if (!same(this.history.state, this.game.marks)) this.#moved(null);
  }

  /** Change what is no move, and so is not undone: a setting, or something learnt about the game. */
  amend(changes) {
    this.game = { ...this.game, ...changes };
    savedGames.save(this.game);
    this.show({});
  }

  show(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }

  /** Another game starts another history. In the same game, marks from outside can be undone like a move. */
  #record({ id, marks }) {
    if (id !== this.game?.id) this.history = new History(marks);
    else if (!same(marks, this.game.marks)) this.history.push(marks);
  }

  #moved(advice) {
    const game = { ...this.game, marks: this.history.state, isSolved: false };
    const hint = this.advice?.step && stillStands(this.advice, game) ? this.advice : null;
    this.#arrive(game, advice ?? hint);
  }

  #arrive(game, advice) {
    this.game = game;
    savedGames.save(game);
    this.show({ advice, walk: null });
    this.dispatchEvent(new Event("move"));
  }

  /** Take up another tab's moves in this game. They are not saved again, or the two tabs would never stop. */
  async #follow(game) {
    if (game.id !== this.game?.id) return;
    const layout = await layoutOf(game.puzzle);
    if (game.id !== this.game.id) return;
    this.#record(game);
    this.show({ game: { ...game, layout }, advice: null, walk: null });
  }
}

export const session = new Session();
