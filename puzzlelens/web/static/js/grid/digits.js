// What is written in the cells of a board: digits, candidates, and the marks of a hint.

import { svg } from "../dom.js";
import { CELL, columnOf, rowOf } from "./cells.js";
import { isMark } from "./shapes.js";

// In the drawing's units, from a cell's top left.
const EDGE = 11; // clear of walls and of dashed cages
const UNDER_MARK = 2;
const WIDEST_PITCH = 28;
const COLUMN_PITCH = 26;

const includes = (list, cell, digit) => list.some((other) => other.cell === cell && other.digit === digit);

/** Where things stand in the cells of one puzzle: lower if it has marks in their corners, and alike in every cell. */
export class Lettering {
  #middle;
  #pitch;
  #rows;

  constructor({ size, shapes }) {
    const top = Math.max(EDGE, ...shapes.filter(isMark).map(({ at }) => (at[1] % 1) * CELL + UNDER_MARK));
    this.#middle = (top + CELL - EDGE) / 2;
    this.#rows = Math.ceil(size / 3);
    this.#pitch = Math.min(WIDEST_PITCH, (CELL - EDGE - top) / this.#rows);
  }

  digit(cell, text, kind) {
    return svg("text", { class: `digit ${kind}`, "data-at": cell, ...this.#place(cell) }, `${text}`);
  }

  /** `candidates` is a list of [cell, digits]. */
  candidates(candidates, { remove, because }) {
    const text = (cell, digit) => {
      const role = includes(remove, cell, digit) ? "removed" : includes(because, cell, digit) ? "reasoned" : "";
      return svg("text", { class: `candidate ${role}`, "data-at": cell, ...this.#place(cell, digit) }, `${digit}`);
    };
    const texts = candidates.map(([cell, digits]) => digits.map((digit) => text(cell, digit)));
    return svg("g", { "font-size": Math.min(23, this.#pitch + 1) }, texts);
  }

  /** A reason is a green disc, and a removal a red square, struck through. */
  step({ place, remove, because }, filled) {
    const half = Math.min(11, this.#pitch / 2);
    const disc = ({ cell, digit }) => {
      const { x, y } = this.#place(cell, filled[cell] ? null : digit);
      return svg("circle", { class: "reason", cx: x, cy: y, r: filled[cell] ? 30 : half + 1.5 });
    };
    const struck = ({ cell, digit }) => {
      const [{ x, y }, side] = [this.#place(cell, digit), 2 * half];
      const d = `M${x - half} ${y + half}v${-side}h${side}v${side}zl${side} ${-side}`;
      return svg("path", { class: "removal", d });
    };
    return [[...because, ...place].map(disc), remove.filter(({ cell }) => !filled[cell]).map(struck)];
  }

  /** The place of a cell's digit, or of one of its candidates, which stand in rows of three. */
  #place(cell, candidate = null) {
    const [x, y] = [(columnOf(cell) + 0.5) * CELL, rowOf(cell) * CELL + this.#middle];
    if (!candidate) return { x, y };
    const [across, down] = [((candidate - 1) % 3) - 1, Math.floor((candidate - 1) / 3) - (this.#rows - 1) / 2];
    return { x: x + across * COLUMN_PITCH, y: y + down * this.#pitch };
  }
}
