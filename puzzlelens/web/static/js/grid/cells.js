// The vocabulary of a grid. A cell is its name, "r1c2". A point is [x, y] in cells, from the grid's top left.

export const CELL = 100; // a drawing's units to a cell

export const cellAt = (row, column) => `r${row + 1}c${column + 1}`;
export const rowOf = (cell) => cell[1] - 1;
export const columnOf = (cell) => cell[3] - 1;
export const centreOf = (cell) => [columnOf(cell) + 0.5, rowOf(cell) + 0.5];

export const range = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);
export const allCells = (size) => range(size).flatMap((row) => range(size).map((column) => cellAt(row, column)));

export const SIDES = { Up: [-1, 0], Right: [0, 1], Down: [1, 0], Left: [0, -1] };

/** The neighbour on one of the SIDES, or null past the grid's edge. */
export function beside(cell, side, size) {
  const [row, column] = [rowOf(cell) + SIDES[side][0], columnOf(cell) + SIDES[side][1]];
  return Math.min(row, column) >= 0 && Math.max(row, column) < size ? cellAt(row, column) : null;
}

export const neighbours = (cell, size) => Object.keys(SIDES).flatMap((side) => beside(cell, side, size) ?? []);

export const touches = (a, b) => Math.max(Math.abs(rowOf(a) - rowOf(b)), Math.abs(columnOf(a) - columnOf(b))) === 1;

/** The border between two cells is named by both: "r1c1|r1c2". */
export const borderOf = (a, b) => [a, b].sort().join("|");

export const allBorders = (size) =>
  allCells(size).flatMap((a) => neighbours(a, size).flatMap((b) => (a < b ? borderOf(a, b) : [])));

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

export const rowsOf = (digits, size) => range(size).map((row) => range(size).map((at) => digits[cellAt(row, at)]));

/** A solution's rows as digits by cell. */
export const digitsOf = (rows) =>
  Object.fromEntries(allCells(rows?.length ?? 0).map((cell) => [cell, rows[rowOf(cell)][columnOf(cell)]]));
