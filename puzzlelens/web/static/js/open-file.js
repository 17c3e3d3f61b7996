// What is open: the file, its page, the puzzles on it and the one chosen. The server keeps none of it.

import { Problem, askAbout } from "./api.js";
import { confirmed } from "./confirm.js";
import { Draft, newId } from "./draft.js";
import { forget, keep, load } from "./kept-files.js";
import { cancelWait, whileWaiting } from "./notice.js";
import { recall, remember } from "./storage.js";

const LONGEST_FRONT_MATTER = 20; // pages that are read in search of a book's first puzzle

const isPuzzle = ({ reading }) => !reading.doubts.some(({ cause }) => cause === "not-a-puzzle");

/** The grid on which a page opens: the first with one answer, or else the nearest to that. */
function firstToSolve(drafts) {
  const puzzles = drafts.filter(({ outcome }) => outcome.status !== "answer-key").filter(isPuzzle);
  const solvable = puzzles.filter(({ outcome }) => outcome.solution && outcome.status !== "many-solutions");
  return solvable[0] ?? puzzles.find(({ record }) => record) ?? puzzles[0] ?? drafts[0] ?? null;
}

export const mayDiscard = (name) =>
  confirmed({ title: "Discard your corrections?", text: `The corrections to ${name} will be lost.`, yes: "Discard" });

/** Fires "change" when anything that it holds has changed. */
class OpenFile extends EventTarget {
  largestUpload = Infinity;
  file = null;
  /** { page, pages, error, photo: { url, width, height } or null } */
  page = null;
  drafts = [];
  draft = null;
  #id = null;
  #pages = new Map(); // { page, drafts } by number, so that turning a page loses no correction
  #coming = null;
  #writes = 0; // that the browser has not finished
  #wasRefused = false;
  #tabs = new BroadcastChannel("puzzlelens-files");

  constructor() {
    super();
    // Two tabs would overwrite each other's corrections, so a file is open in one at a time.
    this.#tabs.onmessage = ({ data }) => data === this.#id && !this.isAtRisk && this.#start(null, null);
  }

  /** The number of the page that is on its way, or else of the one that is showing. */
  get wantedPage() {
    return this.#coming?.number ?? this.page.page;
  }

  get isEdited() {
    return [...this.#pages.values()].some(({ drafts }) => drafts.some((draft) => draft.isEdited));
  }

  /** Whether leaving the page now would lose corrections. */
  get isAtRisk() {
    return this.isEdited && (this.#writes > 0 || this.#wasRefused);
  }

  /** Whether the file was opened: it is not, if the person would rather keep the corrections to the present one. */
  async open(picked) {
    if (picked.size > this.largestUpload) {
      throw new Problem(`${picked.name} is larger than the limit of ${this.largestUpload / 1e6} MB.`);
    }
    const { file, shown } = await whileWaiting("file", `Reading ${picked.name}…`, async (signal) => {
      // A copy, since the file is sent again for each page and may change on its disk meanwhile.
      const bytes = await picked.arrayBuffer().catch(() => null);
      if (!bytes) throw new Problem(`${picked.name} cannot be read. Is it a folder, or has it been moved?`);
      const file = new File([bytes], picked.name);
      return { file, shown: await askAbout("read", file, { page: 1 }, signal) };
    });
    if (!(await this.#letGo())) return false;
    this.#start(newId(), file, [this.#pageOf(shown)], 1);
    this.#keep();
    return true;
  }

  async close() {
    if (await this.#letGo()) this.#start(null, null);
  }

  /** Take up a file that the browser has kept: the one of that id, or else the one that this tab had open. */
  async resume(id = recall("sessionStorage", "open-file")) {
    const kept = id && (await load(id));
    if (!kept || this.file) return;
    this.#tabs.postMessage(id);
    const pages = kept.pages.map(({ page, drafts }) => ({ page, drafts: drafts.map(Draft.restored) }));
    this.#start(id, kept.file, pages, kept.place.number, kept.place.chosen);
  }

  /** Go on from a cover to the first page that has a puzzle, if one is near. A page that failed is not passed. */
  async skipCover() {
    for (let number = 1; number <= Math.min(this.page.pages, LONGEST_FRONT_MATTER); number++) {
      if (!this.#pages.has(number)) await this.#read(number, `Looking for the first puzzle, on page ${number}…`);
      const { page, drafts } = this.#pages.get(number);
      if (drafts.some(isPuzzle) || !page.photo) return number > 1 && this.turnTo(number);
    }
  }

  async turnTo(number) {
    this.stay();
    const coming = (this.#coming = { number });
    try {
      if (!this.#pages.has(number)) {
        this.#changed();
        await this.#read(number, `Reading page ${number} of ${this.file.name}…`);
      }
      this.#show(number);
      this.#keep();
    } finally {
      if (this.#coming === coming) this.#coming = null;
      this.#changed();
    }
  }

  /** Give up the file or page that is on its way. Whoever waits for it gets an AbortError. */
  stay() {
    this.#coming = null;
    cancelWait("file");
  }

  choose(draft) {
    this.draft = draft;
    this.#changed();
    this.#keep();
  }

  /** Add a grid that was missed to this page. */
  addGrid(reading) {
    this.drafts.push(this.#watched(new Draft(reading)));
    this.choose(this.drafts.at(-1));
  }

  removeGrid(draft) {
    this.drafts.splice(this.drafts.indexOf(draft), 1);
    this.choose(firstToSolve(this.drafts));
  }

  async #read(number, label) {
    const read = (signal) => askAbout("read", this.file, { page: number }, signal);
    this.#add(this.#pageOf(await whileWaiting("file", label, read)));
  }

  async #letGo() {
    if (this.isEdited && !(await mayDiscard(this.file.name))) return false;
    if (this.#id) forget(this.#id);
    return true;
  }

  #start(id, file, pages = [], number = null, chosen = null) {
    this.stay();
    [this.#id, this.file, this.#wasRefused] = [id, file, false];
    remember("sessionStorage", "open-file", id);
    this.#pages.clear();
    for (const page of pages) this.#add(page);
    this.#show(number, chosen);
  }

  #pageOf({ puzzles, ...page }) {
    return { page, drafts: puzzles.map((reading) => new Draft(reading)) };
  }

  #add({ page, drafts }) {
    this.#pages.set(page.page, { page, drafts: drafts.map((draft) => this.#watched(draft)) });
  }

  #show(number, chosen = null) {
    Object.assign(this, this.#pages.get(number) ?? { page: null, drafts: [] });
    this.draft = this.drafts[chosen] ?? firstToSolve(this.drafts);
    this.#changed();
  }

  #watched(draft) {
    draft.addEventListener("change", () => this.#changed());
    draft.addEventListener("edit", () => this.#keep());
    return draft;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  async #keep() {
    const { file, page, drafts, draft, isEdited } = this;
    const place = { name: file.name, number: page.page, chosen: drafts.indexOf(draft), isEdited };
    this.#writes += 1;
    const isKept = await keep(this.#id, { file, place, page: { page, drafts: drafts.map((each) => each.saved) } });
    this.#writes -= 1;
    this.#wasRefused ||= !isKept;
  }
}

export const openFile = new OpenFile();

addEventListener("beforeunload", (event) => openFile.isAtRisk && event.preventDefault());
