// A grid: its cells, its digits, and the symbols in which they are printed.

import { borderOf, cellAt, columnOf, inOrder, range, rowOf, SIDES, shifted } from "./cells.js";

const known = new Map();

class Grid {
  #cells;

  constructor(size, origins, symbols) {
    const offsets = range(size).flatMap((down) => range(size).map((across) => [down, across]));
    this.#cells = new Set(origins.flatMap((origin) => offsets.map((offset) => shifted(origin, offset))));
    /** The number of digits, and the side of each square. */
    this.size = size;
    /** The top left cell of each square. A Samurai has five. */
    this.origins = origins;
    this.symbols = symbols;
    this.digits = range(size, 1);
    this.cells = inOrder([...this.#cells]);
    this.height = size + Math.max(...origins.map(rowOf));
    this.width = size + Math.max(...origins.map(columnOf));
    this.borders = this.cells.flatMap((cell) =>
      ["Right", "Down"].flatMap((side) => (this.beside(cell, side) ? borderOf(cell, this.beside(cell, side)) : [])),
    );
  }

  has(cell) {
    return this.#cells.has(cell);
  }

  /** The neighbour on one of the SIDES, or null past the grid's edge. */
  beside(cell, side) {
    const other = shifted(cell, SIDES[side]);
    return this.has(other) ? other : null;
  }

  /** The next cell towards one of the SIDES, across any gap between squares. */
  after(cell, side) {
    const line = range(Math.max(this.height, this.width), 1).map((far) => SIDES[side].map((step) => step * far));
    return line.map((offset) => shifted(cell, offset)).find((other) => this.has(other));
  }

  neighbours(cell) {
    return Object.keys(SIDES).flatMap((side) => this.beside(cell, side) ?? []);
  }

  symbol(digit) {
    return this.symbols[digit - 1] ?? `${digit}`;
  }

  /** The digit that is printed so, if any. */
  digit(symbol) {
    return this.digits.find((digit) => this.symbol(digit) === symbol.toUpperCase());
  }

  /** Digits by cell as a solution's rows. */
  rows(digits) {
    return range(this.height).map((row) => range(this.width).map((column) => digits[cellAt(row, column)] ?? 0));
  }
}

/** The grid of a puzzle, a figure or a layout. Equal grids are one object. */
export function gridOf({ size, grids, symbols }) {
  const parts = [size, grids ?? ["r1c1"], symbols ?? ""];
  if (!known.has(`${parts}`)) known.set(`${parts}`, new Grid(...parts));
  return known.get(`${parts}`);
}
