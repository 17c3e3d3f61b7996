// A puzzle or page as it is open in Review, and the edits that are not saved yet. They outlast a reload.

import { ask, Problem } from "../api.js";
import { Draft } from "../draft.js";
import { forget, recallAll, remember } from "../storage.js";

const STORED = "review-edits.";
const FACTS = ["number", "printed_grade"];

const factsOf = (result) => Object.fromEntries(FACTS.map((name) => [name, result[name] ?? ""]));

/** By key, each puzzle with unsaved edits. */
export const edited = new Map();

/** `item` is as the server gave it. A page has no `draft` and no `facts`, which are the book's number and grade. */
export class Opened {
  constructor(item, draft = item.result && new Draft(item.result), facts = item.result && factsOf(item.result)) {
    Object.assign(this, { item, draft, facts });
  }

  get isChanged() {
    if (!this.draft) return false;
    const read = factsOf(this.item.result);
    return this.draft.isChanged || FACTS.some((name) => this.facts[name].trim() !== read[name]);
  }

  /** Note the edits as they now stand. */
  keep() {
    const { result, ...item } = this.item;
    if (!this.isChanged) return dropEdits(item.key);
    edited.set(item.key, this);
    remember("sessionStorage", STORED + item.key, { item, draft: this.draft.saved, facts: this.facts });
  }
}

export function dropEdits(key) {
  edited.delete(key);
  forget("sessionStorage", STORED + key);
}

/** Take up the edits from before a reload. The server may have another collection now, with other puzzles. */
export async function recallEdits() {
  for (const { item, draft, facts } of recallAll("sessionStorage", STORED)) {
    if (edited.has(item.key)) continue;
    const now = await ask(`collection/${item.key}`).catch((error) => {
      if (!(error instanceof Problem && error.status === 409)) throw error;
    });
    if (now?.source !== item.source) continue;
    const restored = Draft.restored(draft);
    edited.set(item.key, new Opened({ ...item, result: restored.reading }, restored, facts));
  }
}

addEventListener("beforeunload", (event) => edited.size && event.preventDefault());
