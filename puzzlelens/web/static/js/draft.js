// A draft: one grid as it was read, the corrections made to it, and what the solver says of it now.

import { ask } from "./api.js";
import { drawablePart, drawingOf } from "./correct/drawing.js";
import { typesIn, withRule } from "./correct/edits.js";
import { figureRead, gapsIn, perFigure, puzzleOf } from "./correct/figure.js";
import { fittedTo, handwritingOf, withClear } from "./correct/handwriting.js";
import { Inquiry } from "./correct/inquiry.js";
import { counted } from "./dom.js";
import { gridOf } from "./grid/grid.js";
import { layoutOf } from "./grid/layout.js";
import { History } from "./history.js";

// The statuses whose doubts are about the picture, with the words that waive one. Solving cannot settle those.
const DOUBTED_BY_EYE = { review: "Looks right", "answer-key": "Looks right", unsupported: "Ignore" };

export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

/** JSON in which neither the order of keys nor that of clues counts. */
function canonical(value) {
  if (!value || typeof value !== "object") return JSON.stringify(value);
  if (!Array.isArray(value))
    return `{${Object.keys(value)
      .sort()
      .map((key) => key + canonical(value[key]))}}`;
  return `[${typeof value[0] === "object" ? value.map(canonical).sort() : value}]`;
}

const same = (a, b) => a === b || canonical(a) === canonical(b);
const meaningOf = perFigure((figure) => canonical(figure.key ?? { puzzle: puzzleOf(figure), gaps: gapsIn(figure) }));

// A state is { reading, figure, handwriting, seen, origin }, where `seen` holds the reading's doubts and repairs that
// a person has settled. The origin of a corrected state is that reading as it came; the origin of a reading as it
// came is the state that it replaced, if any.
const asRead = (reading, origin = null) => ({
  reading,
  figure: figureRead(reading),
  handwriting: handwritingOf(reading),
  seen: [],
  origin,
});
const isAsRead = (state) => state.origin?.reading !== state.reading;

/** A stored state. JSON does not keep what is shared, so that is linked again; a figure as read is made afresh. */
function revived(state) {
  const origin = state.origin && revived(state.origin);
  if (JSON.stringify(origin?.reading) !== JSON.stringify(state.reading)) return asRead(state.reading, origin);
  const { reading } = origin;
  const seen = [...reading.doubts, ...reading.repairs].filter((each) => state.seen.some((other) => same(each, other)));
  return { ...state, reading, seen, origin };
}

function historyOf(state) {
  if (!state.origin) return new History(state);
  const history = historyOf(state.origin);
  history.push(state);
  return history;
}

/** Fires "edit" when a person has changed it, and "change" then and whenever the server has replied. */
export class Draft extends EventTarget {
  id = newId();
  #verdicts = new Inquiry((puzzle, signal) => ask("judge", { puzzle }, signal), this.#fire.bind(this, "change"));
  #layouts = new Inquiry(layoutOf, this.#fire.bind(this, "change"));

  /** `reading` is a result as `solve --json` gives it, with `crop`, an address, and `mesh` where there is a photo. */
  constructor(reading) {
    super();
    this.history = new History(asRead(reading));
  }

  /** From what `saved` gave. Undo then goes back to the reading in one step. */
  static restored({ id, state }) {
    return Object.assign(new Draft(state.reading), { id, history: historyOf(revived(state)) });
  }

  get saved() {
    return { id: this.id, state: this.#state };
  }

  get reading() {
    return this.#state.reading;
  }

  get figure() {
    return this.#state.figure;
  }

  get handwriting() {
    return fittedTo(this.figure, this.#state.handwriting);
  }

  /** Whether a person has done anything to it: a correction, a verdict on a doubt, or another reading. */
  get isEdited() {
    return Boolean(this.#state.origin || this.reading.place);
  }

  /** Whether another reading would lose anything that a person has done. */
  get hasCorrections() {
    return !isAsRead(this.#state);
  }

  /** Whether the last thing done was to read it again. */
  get isReread() {
    return isAsRead(this.#state) && Boolean(this.#state.origin);
  }

  /** Whether its clues, or an answer key's digits, differ from those that were read. */
  get isCorrected() {
    const { figure } = this.#original;
    return this.figure !== figure && meaningOf(this.figure) !== meaningOf(figure);
  }

  /** Whether its record differs from what was read: in clues, in handwriting, or by waiving what was unsupported. */
  get isChanged() {
    if (this.isCorrected || !same(this.#state.handwriting, this.#original.handwriting)) return true;
    return this.reading.status === "unsupported" && Boolean(this.record);
  }

  /** The clues as they now stand, or null where there are none, or only half of one. */
  get puzzle() {
    if (!this.isCorrected || this.figure.key) return this.reading.puzzle ?? this.reading.partial ?? null;
    return gapsIn(this.figure).length ? null : puzzleOf(this.figure);
  }

  /** What may be played or exported, or null. An unsupported grid's clues are only a part of its rules. */
  get record() {
    const { puzzle, reading } = this;
    if (!puzzle || ["unsupported", "unfinished", "answer-key"].includes(this.outcome.status)) return null;
    return { puzzle, title: reading.caption, ...this.handwriting, rule_text: reading.rule_text };
  }

  /**
   * { status, name, solution, open, doubts, repairs }. To the API's statuses we add unfinished, checking and
   * unchecked.
   */
  get outcome() {
    const { reading, seen } = this.#state;
    const byEye = this.#openDoubts;
    const repairs = reading.repairs.filter((repair) => !seen.includes(repair));
    const { key } = this.figure;
    if (key) return { ...reading, solution: gridOf(this.figure).rows(key), doubts: byEye, repairs };
    const lacksOpen = reading.status === "many-solutions" && !reading.open; // as it was stored before results had them
    const isJudged = this.isCorrected || lacksOpen || reading.doubts.some((doubt) => seen.includes(doubt));
    if (!isJudged) return { ...reading, repairs, doubts: byEye.length ? byEye : reading.doubts };
    const verdict = this.#verdict;
    const doubts = [...byEye, ...verdict.doubts];
    if (byEye.length && reading.status === "unsupported") return { status: reading.status, doubts, repairs };
    return {
      ...verdict,
      ...(byEye.length && verdict.status === "solved" && { status: reading.status }),
      doubts,
      repairs,
    };
  }

  /** The outcome, once the server has judged the puzzle or has failed to. */
  async settled() {
    while (this.outcome.status === "checking") {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
    return this.outcome;
  }

  /** The figure as a board takes it. */
  get drawing() {
    const { answer = this.#layouts.latest } = this.#layoutReply;
    return drawingOf(this.figure, drawablePart(this.figure) && answer);
  }

  /** All that there is to point out: { failure, doubts, repairs, unclear, open, notes }. */
  get remarks() {
    const { doubts, repairs, open = [], problem = this.#layoutReply.problem } = this.outcome;
    const unclear = (cell) => ({
      cells: [cell],
      answers: [{ label: "Looks right", give: () => this.mend(withClear(this.#state.handwriting, cell)) }],
    });
    // The open cells have a flag of their own, which leaves amber for what may have been misread.
    const ofOpen = { cells: [], message: `The clues leave ${counted(open.length, "cell")} open.`, cause: "open-cells" };
    const { notes = [], text_error: textError } = this.isCorrected ? {} : this.reading;
    return {
      failure: problem && { message: problem.message, answers: [{ label: "Try again", give: () => this.#changed() }] },
      doubts: doubts.map((doubt) => (doubt.cause === ofOpen.cause && open.length ? ofOpen : doubt)),
      repairs,
      unclear: this.handwriting.unclear.map(unclear),
      open,
      notes: textError ? [textError, ...notes] : notes,
    };
  }

  /**
   * Take a corrected figure. Whoever changes `cells` has looked at them, which settles their repairs and the doubts
   * that reach no further. Changes with the same `run` are undone together.
   */
  correct(figure, cells, { run = null, handwriting = this.#state.handwriting } = {}) {
    const { status, repairs } = this.reading;
    const doubts = status in DOUBTED_BY_EYE ? this.reading.doubts : [];
    const isChanged = (cell) => cells.includes(cell);
    const settled = [
      ...doubts.filter((doubt) => status !== "unsupported" && doubt.cells.length && doubt.cells.every(isChanged)),
      ...repairs.filter((repair) => repair.cells.some(isChanged)),
    ];
    this.#push({ figure, handwriting }, settled, run);
  }

  mend(handwriting) {
    this.#push({ handwriting });
  }

  /** Take another reading of the same grid. Undo brings back this one, with its corrections. */
  replaceReading(reading) {
    const { caption, rule_text } = this.reading;
    this.history.push(asRead({ rule_text, ...reading, caption: reading.caption || caption }, this.#state));
    this.#edited();
  }

  /** "undo" or "redo". */
  travel(direction) {
    this.history[direction]();
    this.#edited();
  }

  get #state() {
    return this.history.state;
  }

  get #original() {
    return isAsRead(this.#state) ? this.#state : this.#state.origin;
  }

  get #layoutReply() {
    const part = drawablePart(this.figure);
    return part ? this.#layouts.about(part) : {};
  }

  get #verdict() {
    const { puzzle } = this;
    if (!puzzle) return { status: "unfinished", doubts: gapsIn(this.figure) };
    const { answer, problem } = this.#verdicts.about(puzzle);
    if (problem?.isFinal) return { status: "unfinished", doubts: [{ cells: [], message: problem.message }] };
    return answer ?? { status: problem ? "unchecked" : "checking", doubts: [], problem };
  }

  /** The reader's doubts that nobody has looked at yet, each with the `answers` that settle it. */
  get #openDoubts() {
    const { reading, seen } = this.#state;
    const stands = (doubt) => !seen.includes(doubt) && (!doubt.rule || typesIn(this.figure).includes(doubt.rule));
    const open = reading.status in DOUBTED_BY_EYE ? reading.doubts.filter(stands) : [];
    return open.map((doubt) => ({ ...doubt, answers: this.#answersTo(doubt) }));
  }

  #answersTo(doubt) {
    const { figure, reading } = this;
    if (!this.puzzle && !figure.key) return [];
    const give = () => this.#push({}, [doubt]);
    if (!doubt.rule) return [{ label: DOUBTED_BY_EYE[reading.status], give }];
    const isWritten = figure.clues.some(({ type, cells }) => type === doubt.rule && !cells.length);
    const takeOff = { label: "Take it off", give: () => this.correct(withRule(figure, doubt.rule, false), []) };
    return [{ label: "Confirm the rule", give }, ...(isWritten ? [takeOff] : [])];
  }

  #push(changes, settled = [], run = null) {
    const before = this.#state;
    const after = { ...before, ...changes, seen: [...new Set([...before.seen, ...settled])], origin: this.#original };
    const isNew = (part) => !same(before[part], after[part]);
    if (!["figure", "handwriting", "seen"].some(isNew)) return this.#changed();
    this.history.push(after, run);
    this.#edited();
  }

  #edited() {
    this.#changed();
    this.#fire("edit");
  }

  /** Whatever the server failed to answer is asked again. */
  #changed() {
    this.#verdicts.retry();
    this.#layouts.retry();
    this.#fire("change");
  }

  #fire(type) {
    this.dispatchEvent(new Event(type));
  }
}
