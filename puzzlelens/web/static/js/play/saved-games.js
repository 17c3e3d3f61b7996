// The recent games, kept in the browser. Each has a key of its own, so that one tab cannot overwrite another's game.

import { forget, onChangeElsewhere, recall, recallAll, remember } from "../storage.js";
import { marksOf, newGame, same } from "./game.js";

const FORMAT = 1;
const MOST_GAMES = 12;

/** How much would be lost with a game. One from a photo or a file cannot be made again at a tap. */
function worthOf({ marks, source, isSolved }) {
  if (isSolved) return 1;
  return !same(marks, {}) ? 3 : source ? 2 : 0;
}

/** Fires "change" when the list has changed, and "elsewhere" when another tab has saved the game `event.detail`. */
class SavedGames extends EventTarget {
  /** False if the browser refused the last game. The list then lasts only as long as the page. */
  isKept = true;
  #games = new Map();
  #photos = new Map();

  constructor() {
    super();
    for (const game of recallAll("localStorage", "games.")) if (game?.format === FORMAT) this.#games.set(game.id, game);
    this.#adoptGameOfTab();
    onChangeElsewhere("games.", (id, game) => {
      if (game) this.#games.set(id, game);
      else this.#games.delete(id);
      this.dispatchEvent(new Event("change"));
      if (game) this.dispatchEvent(new CustomEvent("elsewhere", { detail: game }));
    });
  }

  /** The last played comes first. */
  get all() {
    return [...this.#games.values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  /** The layout is not kept, as the server gives it anew. Its name is, for the list. */
  save({ layout, ...game }) {
    const savedAt = Math.max(Date.now(), (this.all[0]?.savedAt ?? 0) + 1);
    const saved = { ...game, format: FORMAT, name: layout?.name ?? game.name, savedAt };
    this.#games.set(saved.id, saved);
    if (this.#games.size > MOST_GAMES) this.remove(this.#leastMissed().id);
    this.isKept = this.#store(`games.${saved.id}`, saved);
    this.dispatchEvent(new Event("change"));
  }

  remove(id) {
    this.#games.delete(id);
    this.#photos.delete(id);
    forget("localStorage", `games.${id}`);
    forget("localStorage", `photos.${id}`);
    this.dispatchEvent(new Event("change"));
  }

  photoOf(id) {
    if (!this.#photos.has(id)) this.#photos.set(id, recall("localStorage", `photos.${id}`));
    return this.#photos.get(id);
  }

  savePhoto(id, address) {
    this.#photos.set(id, address);
    this.#store(`photos.${id}`, address);
  }

  /** Where the browser's room runs out, photos give way, the oldest first. */
  #store(name, value) {
    const older = this.all;
    while (!remember("localStorage", name, value)) {
      if (!older.length) return false;
      forget("localStorage", `photos.${older.pop().id}`);
    }
    return true;
  }

  /** The oldest of those that are worth least. The one that was just saved stays. */
  #leastMissed() {
    return this.all.slice(1).reduce((least, game) => (worthOf(game) <= worthOf(least) ? game : least));
  }

  /** Version 0.1 kept one game for each tab, as { puzzle, title, entries, candidates }. */
  #adoptGameOfTab() {
    const record = recall("sessionStorage", "game");
    if (!record?.puzzle) return;
    this.save(newGame({ puzzle: record.puzzle, title: record.title, marks: marksOf(record) }));
    if (this.isKept) forget("sessionStorage", "game");
  }
}

export const savedGames = new SavedGames();
