// An arrow while it is being drawn, cell by cell from its circle to its head.

import { cellAt, columnOf, range, rowOf } from "../grid/cells.js";

/** The cells after `from` up to `to`, if a straight or diagonal line joins them. */
function strokeBetween(from, to) {
  const [down, across] = [rowOf(to) - rowOf(from), columnOf(to) - columnOf(from)];
  if (down && across && Math.abs(down) !== Math.abs(across)) return [];
  const at = (step) => cellAt(rowOf(from) + step * Math.sign(down), columnOf(from) + step * Math.sign(across));
  return range(Math.max(Math.abs(down), Math.abs(across)), 1).map(at);
}

export class Pen {
  circle = [];
  line = [];
  #width;
  #arrows;

  /** `width` is the number of cells in the circle. Starting in a circle of one of `arrows` takes that circle. */
  constructor(width, arrows) {
    [this.#width, this.#arrows] = [width, arrows];
  }

  get arrow() {
    return { circle: this.circle.toSorted(), line: this.line };
  }

  get instruction() {
    if (!this.circle.length) return this.#width > 1 ? "Choose the pill’s first cell." : "Choose the circle’s cell.";
    if (this.circle.length < this.#width) return "Choose the pill’s next cell.";
    return this.line.length ? "Go on, or finish at the head." : "Choose the cells along the line.";
  }

  /** Draw on to a cell, or back to one that is already on the line. */
  reach(cell) {
    if (!this.circle.length) {
      const known = this.#width === 1 && this.#arrows.find(({ circle }) => circle.includes(cell));
      this.circle = known ? known.circle : [cell];
    } else if (this.circle.includes(cell) || this.line.includes(cell)) {
      this.line = this.line.slice(0, this.line.indexOf(cell) + 1);
    } else if (this.circle.length < this.#width) {
      this.#widen(cell);
    } else {
      this.#lengthen(cell);
    }
  }

  #widen(cell) {
    const cells = [...this.circle, cell].sort();
    const isStraight = [rowOf, columnOf].some((along) => new Set(cells.map(along)).size === 1);
    if (isStraight && strokeBetween(cells[0], cells.at(-1)).length === cells.length - 1) this.circle = cells;
  }

  #lengthen(cell) {
    const starts = this.line.length ? this.line.slice(-1) : this.circle;
    const isFree = (other) => !this.circle.includes(other) && !this.line.includes(other);
    const strokes = starts
      .map((start) => strokeBetween(start, cell))
      .filter((cells) => cells.length && cells.every(isFree));
    this.line = [...this.line, ...(strokes.sort((a, b) => a.length - b.length)[0] ?? [])];
  }
}
