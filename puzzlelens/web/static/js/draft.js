// A draft: one puzzle as it was read, the corrections made to it, and what the solver says.

import { ask } from "./api.js";
import { figureOf, gapsIn, puzzleOf } from "./grid/figure.js";
import { History } from "./history.js";

const USUAL_SIZE = 6;
// The statuses whose doubts are about the picture. Solving cannot settle those: a person must.
const DOUBTED_BY_EYE = ["review", "unsupported"];

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Fires "change" when the figure or the outcome has changed. */
export class Draft extends EventTarget {
  #original;
  #judged = { puzzle: null, outcome: null };
  #judging = null;

  /** `reading` is a result as `solve --json` gives it, with `crop`, an address, and `mesh` where there is a photo. */
  constructor(reading) {
    super();
    this.reading = reading;
    const size = reading.solution?.length ?? (reading.mesh ? reading.mesh.length - 1 : USUAL_SIZE);
    this.#original = figureOf(reading.puzzle ?? { size });
    this.history = new History({ figure: this.#original, seen: [] });
  }

  get figure() {
    return this.history.state.figure;
  }

  get isCorrected() {
    return !same(puzzleOf(this.figure), puzzleOf(this.#original)) || !same(gapsIn(this.figure), gapsIn(this.#original));
  }

  /** Whether a person has made another puzzle of it: by changing a clue, or by waiving what was unsupported. */
  get isChanged() {
    return this.isCorrected || (this.reading.status === "unsupported" && Boolean(this.record));
  }

  /** The puzzle as it now stands, or null where there is none, or only half of one. */
  get puzzle() {
    if (!this.isCorrected) return this.reading.puzzle;
    return gapsIn(this.figure).length ? null : puzzleOf(this.figure);
  }

  /** What may be played or exported. An unsupported grid's clues are only a part of its rules. */
  get record() {
    if (!this.puzzle || (this.reading.status === "unsupported" && this.#byEye.length)) return null;
    return { puzzle: this.puzzle, title: this.reading.caption, entries: this.entries };
  }

  /** The handwriting that still has a place. */
  get entries() {
    const { size, givens } = this.figure;
    const fits = ([cell, digit]) => Math.max(cell[1], cell[3], digit) <= size && !givens[cell];
    return Object.fromEntries(Object.entries(this.reading.entries ?? {}).filter(fits));
  }

  /** { status, solution, doubts, repairs }. Beside the API's statuses there are "unfinished" and "checking". */
  get outcome() {
    const { reading, puzzle } = this;
    const { seen } = this.history.state;
    const repairs = reading.repairs.filter((repair) => !seen.includes(repair));
    if (!this.#needsJudging) return { ...reading, repairs, doubts: this.#byEye.length ? this.#byEye : reading.doubts };
    if (!puzzle) return { status: "unfinished", doubts: gapsIn(this.figure), repairs };
    if (!same(puzzle, this.#judged.puzzle)) return { status: "checking", doubts: this.#byEye, repairs };
    const { status, solution, doubts } = this.#judged.outcome;
    const doubted = this.#byEye.length && (status === "solved" || reading.status === "unsupported");
    return { status: doubted ? reading.status : status, solution, repairs, doubts: [...this.#byEye, ...doubts] };
  }

  get #needsJudging() {
    return this.isCorrected || this.reading.doubts.some((doubt) => this.history.state.seen.includes(doubt));
  }

  /** The reader's doubts that nobody has looked at yet. `settle()` gives the `verdict` on a needless one. */
  get #byEye() {
    if (!DOUBTED_BY_EYE.includes(this.reading.status)) return [];
    const open = this.reading.doubts.filter((doubt) => !this.history.state.seen.includes(doubt));
    const verdict = this.reading.status === "review" ? "Looks right" : "Ignore";
    return open.map((doubt) => ({
      ...doubt,
      verdict,
      settle: this.puzzle && (() => this.#push(this.figure, [doubt])),
    }));
  }

  /** Take a corrected figure. Whoever changes a cell has looked at it, which settles its doubts and repairs. */
  correct(figure, cells, run = null) {
    const { status, doubts, repairs } = this.reading;
    const notes = [...(status === "review" ? doubts : []), ...repairs];
    this.#push(
      figure,
      notes.filter((note) => note.cells.some((cell) => cells.includes(cell))),
      run,
    );
  }

  /** "undo" or "redo". */
  travel(direction) {
    this.history[direction]();
    this.#changed();
  }

  #push(figure, seen, run = null) {
    this.history.push({ figure, seen: [...this.history.state.seen, ...seen] }, run);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
    this.#judging ??= this.#judge().finally(() => (this.#judging = null));
  }

  // One request at a time: what is typed meanwhile is judged next, and only as it stands then.
  async #judge() {
    while (this.outcome.status === "checking") {
      const { puzzle } = this;
      this.#judged = { puzzle, outcome: await ask("judge", { puzzle }) };
      this.dispatchEvent(new Event("change"));
    }
  }
}
