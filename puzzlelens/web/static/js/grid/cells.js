// The vocabulary of a grid. A cell is its name, "r1c2". A point is [x, y] in cells, from the grid's top left.

export const CELL = 100; // a drawing's units to a cell

/** A point of the grid in our own drawing. */
export const project = ([x, y]) => [x * CELL, y * CELL];

export const cellAt = (row, column) => `r${row + 1}c${column + 1}`;
export const rowOf = (cell) => parseInt(cell.slice(1)) - 1;
export const columnOf = (cell) => cell.slice(cell.indexOf("c") + 1) - 1;
export const centreOf = (cell) => [columnOf(cell) + 0.5, rowOf(cell) + 0.5];

export const range = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);

export const compareCells = (a, b) => rowOf(a) - rowOf(b) || columnOf(a) - columnOf(b);

/** In reading order. */
export const inOrder = (cells) => cells.toSorted(compareCells);

export const SIDES = { Up: [-1, 0], Right: [0, 1], Down: [1, 0], Left: [0, -1] };

/** The name of the place so many rows down and columns across, whether or not the grid has a cell there. */
export const shifted = (cell, [down, across]) => cellAt(rowOf(cell) + down, columnOf(cell) + across);

/** The border between two cells is named by both: "r1c1|r1c2". */
export const borderOf = (a, b) => inOrder([a, b]).join("|");

/** The borders round some cells. */
export const bordersAbout = (cells) =>
  cells.flatMap((cell) =>
    Object.values(SIDES)
      .map((side) => shifted(cell, side))
      .flatMap((other) => (cells.includes(other) ? [] : borderOf(cell, other))),
  );

/** The two points at which a border ends. */
export function endsOf(border) {
  const [a, b] = border.split("|");
  return [
    [columnOf(b), rowOf(b)],
    [columnOf(a) + 1, rowOf(a) + 1],
  ];
}

export function cornersOf(cell, inset = 0) {
  const [x, y] = centreOf(cell);
  const half = 0.5 - inset;
  return [
    [x - half, y - half],
    [x + half, y - half],
    [x + half, y + half],
    [x - half, y + half],
  ];
}

export const pathThrough = (points) => `M${points.map((point) => point.map((n) => +n.toFixed(2))).join("L")}`;

/** An object with `valueOf(cell)` for each of the cells that has a value. */
export const byCell = (cells, valueOf) =>
  Object.fromEntries(cells.map((cell) => [cell, valueOf(cell)]).filter(([, value]) => value !== undefined));

export function without(values, cells) {
  return Object.fromEntries(Object.entries(values).filter(([cell]) => !cells.includes(cell)));
}

/** A solution's rows as digits by cell. They have 0 where there is no cell. */
export const digitsOf = (rows) =>
  Object.fromEntries(
    (rows ?? []).flatMap((digits, row) => digits.flatMap((digit, at) => (digit ? [[cellAt(row, at), digit]] : []))),
  );

/** Candidates with the digit taken out, or put in. */
export const switched = (digits, digit) =>
  digits.includes(digit) ? digits.filter((other) => other !== digit) : [...digits, digit].sort((a, b) => a - b);
