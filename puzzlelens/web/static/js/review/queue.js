// The queue: what needs a look or has been decided. It follows the collection, which a run or another tab may change.

import { ask } from "../api.js";
import { $, fill, html } from "../dom.js";
import { closingWords, stateOf } from "./words.js";

class Queue {
  /** Each has key, source, place, status, decision and needs_a_look. */
  items = [];
  #listed = { items: [] }; // as the server last gave it
  #everything = null;
  #requests = 0;

  /** Fetch what has changed. `kept()` gives the keys that stay in the list even if the server leaves them out. */
  async refresh(kept) {
    const [request, everything] = [++this.#requests, $("review-all").checked];
    const since = everything === this.#everything ? `&since=${this.#listed.revision}` : "";
    const answer = await ask(`collection?everything=${everything}${since}`);
    if (request !== this.#requests) return; // a later one knows better
    [this.#listed, this.#everything] = [{ ...this.#listed, ...answer }, everything];
    if (answer.items) this.#take(answer.items, kept());
    this.#drawProgress();
  }

  indexOf(key) {
    return this.items.findIndex((item) => item.key === key);
  }

  /** The first that needs a look from this one on, and then from the start. */
  nextOpen(key) {
    const index = Math.max(0, this.indexOf(key));
    return [...this.items.slice(index), ...this.items.slice(0, index)].find((item) => item.needs_a_look);
  }

  /** List an item that the server left out, after another. */
  include(item, after) {
    if (this.indexOf(item.key) >= 0) return;
    this.items.splice(this.indexOf(after) + 1, 0, item);
    this.#drawList();
  }

  #take(items, kept) {
    const before = this.items;
    this.items = [...items];
    before.forEach((item, index) => {
      if (!kept.includes(item.key) || this.indexOf(item.key) >= 0) return;
      const earlier = before.slice(0, index).findLast(({ key }) => this.indexOf(key) >= 0);
      this.items.splice(this.indexOf(earlier?.key) + 1, 0, { ...item, needs_a_look: false });
    });
    this.#drawList();
  }

  #drawList() {
    const chosen = $("review-list").value;
    const label = (item, index) => `${index + 1} of ${this.items.length}: ${stateOf(item)} · ${item.place}`;
    fill(
      $("review-list"),
      this.items.map((item, index) => html("option", { value: item.key }, label(item, index))),
    );
    $("review-list").value = chosen;
  }

  #drawProgress() {
    const { name, items } = this.#listed;
    const open = items.filter((item) => item.needs_a_look).length;
    const done = items.filter((item) => !item.needs_a_look && (item.decision || item.is_added)).length;
    const say = (id, text) => $(id).textContent !== text && ($(id).textContent = text); // or it is read aloud again
    say("review-name", name);
    say("review-count", `${done} of ${done + open} reviewed`);
    say("review-done", closingWords(this.#listed));
    Object.assign($("review-progress"), { max: done + open || 1, value: done });
    $("review-done").hidden = open > 0;
  }
}

export const queue = new Queue();
