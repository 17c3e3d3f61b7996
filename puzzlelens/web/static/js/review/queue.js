// The queue: what needs a look or has been decided. It follows the collection, which a run or another tab may change.

import { ask } from "../api.js";
import { $, fill, html } from "../dom.js";
import { closingWords, groupName, groupsInBrief, stateOf } from "./words.js";

const inSameGroup = (a, b) => a?.book === b?.book && a?.cause === b?.cause;

/** Fires "change" when its groups may have changed. */
class Queue extends EventTarget {
  /** Each has key, source, place, status, decision, is_open and waits, and its group's book and cause. */
  items = [];
  #listed = { groups: [] }; // as the server last gave it
  #choice = null;
  #requests = 0;

  /** Each has book, cause, total, open, waiting and batch. */
  get groups() {
    return this.#listed.groups;
  }

  /** Fetch what has changed. `kept()` gives the keys that stay in the list even if the server leaves them out. */
  async refresh(kept) {
    const request = ++this.#requests;
    const choice = `${new URLSearchParams({ everything: $("review-all").checked, find: $("review-find").value })}`;
    const answer = await ask(`collection?${choice}${choice === this.#choice ? `&since=${this.#listed.revision}` : ""}`);
    if (request !== this.#requests) return; // a later one knows better
    [this.#listed, this.#choice] = [{ ...this.#listed, ...answer }, choice];
    if (answer.items) this.#take(answer.items, kept());
    this.#drawProgress();
  }

  indexOf(key) {
    return this.items.findIndex((item) => item.key === key);
  }

  /** The group of an item, or the one with the same book and cause as another. */
  groupLike(item) {
    return this.groups.find((group) => inSameGroup(group, item));
  }

  /** The first that waits from this one on, and then from the start; or else the next that is only listed. */
  nextOpen(key) {
    const index = Math.max(0, this.indexOf(key));
    const [before, after] = [this.items.slice(0, index), this.items.slice(index)];
    const listed = after.find((item) => item.is_open && inSameGroup(item, after[0]));
    return listed && !listed.waits ? listed : [...after, ...before].find((item) => item.waits);
  }

  /** List an item that the server left out, after another and in its group. */
  include(item, after) {
    if (this.indexOf(item.key) >= 0) return;
    const { book = item.source, cause = "settled" } = this.items[this.indexOf(after)] ?? {};
    this.items.splice(this.indexOf(after) + 1, 0, { ...item, book, cause });
    this.#drawList();
  }

  #take(items, kept) {
    const before = this.items;
    this.items = [...items];
    before.forEach((item, index) => {
      if (!kept.includes(item.key) || this.indexOf(item.key) >= 0) return;
      const earlier = before.slice(0, index).findLast(({ key }) => this.indexOf(key) >= 0);
      this.items.splice(this.indexOf(earlier?.key) + 1, 0, { ...item, is_open: false, waits: false });
    });
    this.#drawList();
    this.dispatchEvent(new Event("change"));
  }

  #drawList() {
    const chosen = $("review-list").value;
    const headings = [];
    this.items.forEach((item, index) => {
      if (!inSameGroup(item, this.items[index - 1])) headings.push(html("optgroup", { label: groupName(item) }));
      const label = `${index + 1} of ${this.items.length}: ${stateOf(item)} · ${item.place}`;
      headings.at(-1).append(html("option", { value: item.key }, label));
    });
    fill($("review-list"), headings);
    $("review-list").value = chosen;
  }

  #drawProgress() {
    const { name, groups, waiting, decided } = this.#listed;
    const isNoneFound = Boolean($("review-find").value.trim()) && !this.items.length;
    const say = (id, text) => $(id).textContent !== text && ($(id).textContent = text); // or it is read aloud again
    say("review-name", name);
    say("review-count", `${decided} of ${decided + waiting} reviewed`);
    say("review-groups-brief", groupsInBrief(groups));
    say("review-done", isNoneFound ? "No puzzle has that number or printed grade." : closingWords(this.#listed));
    Object.assign($("review-progress"), { max: decided + waiting || 1, value: decided });
    $("review-done").hidden = waiting > 0 && !isNoneFound;
    $("review-groups").hidden = !groups.length;
  }
}

export const queue = new Queue();
