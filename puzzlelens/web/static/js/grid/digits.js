// What is written in the cells of a board: digits, candidates, and the marks of a hint.

import { svg } from "../dom.js";
import { CELL, columnOf, rowOf } from "./cells.js";
import { isMark } from "./shapes.js";

// In the drawing's units, from a cell's top left.
const EDGE = 11; // clear of walls and of dashed cages
const UNDER_MARK = 2;
const WIDEST_PITCH = 28;
const NOTES_WIDTH = 80;
const LARGEST_NOTE = 23;

const includes = (list, cell, digit) => list.some((other) => other.cell === cell && other.digit === digit);

/** Where things stand in the cells of one puzzle: lower if it has marks in their corners, and alike in every cell. */
export class Lettering {
  #grid;
  #middle;
  #pitch;
  #rows;
  #columns;

  constructor(grid, shapes) {
    const top = Math.max(EDGE, ...shapes.filter(isMark).map(({ at }) => (at[1] % 1) * CELL + UNDER_MARK));
    this.#middle = (top + CELL - EDGE) / 2;
    [this.#grid, this.#columns] = [grid, Math.max(3, Math.ceil(Math.sqrt(grid.size)))];
    this.#rows = Math.ceil(grid.size / this.#columns);
    this.#pitch = Math.min(WIDEST_PITCH, (CELL - EDGE - top) / this.#rows);
  }

  digit(cell, text, kind) {
    return svg("text", { class: `digit ${kind}`, "data-at": cell, ...this.#place(cell) }, `${text}`);
  }

  /** `candidates` is a list of [cell, digits]. */
  candidates(candidates, { remove, because }) {
    const text = (cell, digit) => {
      const role = includes(remove, cell, digit) ? "removed" : includes(because, cell, digit) ? "reasoned" : "";
      const symbol = this.#grid.symbol(digit);
      const squeeze = symbol.length > 1 && { textLength: this.#across - 3, lengthAdjust: "spacingAndGlyphs" };
      const look = { class: `candidate ${role}`, "data-at": cell, ...squeeze };
      return svg("text", { ...look, ...this.#place(cell, digit) }, symbol);
    };
    const texts = candidates.map(([cell, digits]) => digits.map((digit) => text(cell, digit)));
    return svg("g", { "font-size": Math.min(LARGEST_NOTE, this.#pitch + 1) }, texts);
  }

  /** A reason is a green disc, and a removal a red square, struck through. */
  step({ place, remove, because }, filled) {
    const half = Math.min(11, this.#pitch / 2, this.#across / 2);
    const disc = ({ cell, digit }) => {
      const { x, y } = this.#place(cell, filled[cell] ? null : digit);
      return svg("circle", { class: "reason", cx: x, cy: y, r: filled[cell] ? 31 : half + 1.5 });
    };
    const struck = ({ cell, digit }) => {
      const [{ x, y }, side] = [this.#place(cell, digit), 2 * half];
      const d = `M${x - half} ${y + half}v${-side}h${side}v${side}zl${side} ${-side}`;
      return svg("path", { class: "removal", d });
    };
    return [[...because, ...place].map(disc), remove.filter(({ cell }) => !filled[cell]).map(struck)];
  }

  get #across() {
    return NOTES_WIDTH / this.#columns;
  }

  /** The place of a cell's digit, or of one of its candidates, which stand in rows. */
  #place(cell, candidate = null) {
    const [x, y] = [(columnOf(cell) + 0.5) * CELL, rowOf(cell) * CELL + this.#middle];
    if (!candidate) return { x, y };
    const across = ((candidate - 1) % this.#columns) - (this.#columns - 1) / 2;
    const down = Math.floor((candidate - 1) / this.#columns) - (this.#rows - 1) / 2;
    return { x: x + across * this.#across, y: y + down * this.#pitch };
  }
}
