// What a typed digit becomes: print, the player's entry, or one of the player's candidates.

import { $ } from "../dom.js";
import { ERASE, isDigit, takesDigit, withPrinted, withTyped, withoutGiven, withoutPrint } from "./edits.js";
import { tileAt } from "./figure.js";
import { withCandidateSwitched, withEntry, withErased } from "./handwriting.js";

const LAYERS = ["print", "entry", "candidates"];

export class Typing {
  #editor;
  #chosen = null; // the layer, once a person has chosen one
  #found = "print"; // the layer of what the cell held when the cursor came to it
  #run = null; // of keys that retype one mark: { extendsNumber }

  constructor(editor) {
    this.#editor = editor;
    $("edit-layers").addEventListener("click", ({ target }) => target.matches("input") && this.#choose(target.value));
  }

  get layer() {
    return this.#editor.draft.figure.key ? "print" : (this.#chosen ?? this.#found);
  }

  /** Whether keys go to a cage's mark, and not to one of the grid's digits. */
  get takesMark() {
    return this.layer === "print" && !takesDigit(this.#editor.draft.figure, this.#editor.cell);
  }

  /** Whether a mark is half typed. */
  get isUnderWay() {
    return Boolean(this.#run);
  }

  /** The cells of the given or the mark under the cursor. */
  get printCells() {
    const { draft, cell } = this.#editor;
    return takesDigit(draft.figure, cell) ? [cell] : tileAt(draft.figure, cell).cells;
  }

  reset() {
    this.#chosen = null;
  }

  /** End a mark. Until a layer is chosen it follows the cursor, so that typing over handwriting mends it. */
  restart() {
    const { draft, cell } = this.#editor;
    const { entries, candidates, unclear } = draft.handwriting;
    const { doubts, repairs } = draft.outcome;
    const own = candidates[cell] ? "candidates" : entries[cell] || unclear.includes(cell) ? "entry" : "print";
    // A doubted mark shares its cells with handwriting, and is the likelier reason to have come here.
    const isMarkDoubted =
      !takesDigit(draft.figure, cell) &&
      !unclear.includes(cell) &&
      [...doubts, ...repairs].some(({ cells }) => cells.includes(cell));
    [this.#found, this.#run] = [isMarkDoubted ? "print" : own, null];
  }

  nextLayer() {
    this.#choose(LAYERS[(LAYERS.indexOf(this.layer) + 1) % LAYERS.length]);
  }

  /** A key that is no digit of the grid. An operator goes to the cage's mark, whatever the layer. */
  type(symbol) {
    const { draft, cell } = this.#editor;
    const isOperator = !isDigit(symbol) && symbol !== ERASE;
    if (this.takesMark || (isOperator && !takesDigit(draft.figure, cell))) this.#retypeMark(symbol);
    else if (symbol === ERASE || symbol === "0") this.clear();
  }

  /** One of the grid's digits. */
  enter(digit) {
    const { draft, cell } = this.#editor;
    if (this.layer === "print") {
      const handwriting = withErased(draft.handwriting, cell);
      return draft.correct(withPrinted(draft.figure, cell, digit), [cell], { handwriting });
    }
    const write = this.layer === "entry" ? withEntry : withCandidateSwitched;
    const handwriting = write(draft.handwriting, cell, digit);
    // Where handwriting was taken for a given, this is how it is put right.
    const looked = takesDigit(draft.figure, cell) ? [cell] : [];
    draft.correct(withoutGiven(draft.figure, cell), looked, { handwriting });
  }

  clear() {
    const { draft, cell } = this.#editor;
    if (this.layer === "print") draft.correct(withoutPrint(draft.figure, cell), this.printCells);
    else draft.mend(withErased(draft.handwriting, cell));
  }

  draw() {
    $("edit-layers").querySelector(`[value=${this.layer}]`).checked = true;
  }

  #choose(layer) {
    this.#chosen = layer;
    this.#editor.resume();
  }

  #retypeMark(symbol) {
    const { draft, cell } = this.#editor;
    const figure = withTyped(draft.figure, cell, symbol, Boolean(this.#run?.extendsNumber));
    if (!figure) return;
    // An operator ends a mark, so that digits after it begin a new one.
    (this.#run ??= {}).extendsNumber = isDigit(symbol) || symbol === ERASE;
    draft.correct(figure, this.printCells, { run: this.#run });
  }
}
