// The corrections that can be made to a figure. Each gives a new figure.

import { allBorders, without } from "../grid/cells.js";
import { OPERATORS, boxBorders, cageAt, withMark } from "../grid/figure.js";

const LONGEST_TARGET = 9; // digits: a product over a dozen cells

export const ERASE = "erase";
export const NO_OPERATOR = "?";

const SPELLINGS = { x: "*", X: "*", "×": "*", ":": "/", "÷": "/", "−": "-", Backspace: ERASE };

/** The digit, operator or ERASE that a key stands for, if any. */
export function symbolOf(key) {
  return SPELLINGS[key] ?? (/^[0-9?]$/.test(key) || key in OPERATORS ? key : null);
}

/** Whether what is typed in this cell is a given digit, and not a cage's mark. */
export const takesDigit = (figure, cell) => Boolean(figure.box || figure.givens[cell]);

/** The first digit typed replaces the old number and later ones extend it; the operator stays until one is typed. */
function retyped({ target, op }, symbol, isFirst) {
  if (symbol === ERASE) return op ? { target, op: "" } : { target: target.slice(0, -1), op };
  if (!/\d/.test(symbol)) return { target, op: symbol === NO_OPERATOR ? "" : symbol };
  return { target: ((isFirst ? "" : target) + symbol).slice(0, LONGEST_TARGET), op };
}

/** Null where the symbol means nothing in this cell. */
export function withTyped(figure, cell, symbol, isFirst) {
  if (!takesDigit(figure, cell)) {
    const { cells, mark = { target: "", op: "" } } = cageAt(figure, cell);
    if (cells.length === 1 && symbol in OPERATORS) return null;
    return withMark(figure, cell, retyped(cells.length === 1 ? { ...mark, op: "" } : mark, symbol, isFirst));
  }
  if (symbol === ERASE || symbol === "0") return withoutClue(figure, cell);
  return symbol <= figure.size ? { ...figure, givens: { ...figure.givens, [cell]: Number(symbol) } } : null;
}

export function withoutClue(figure, cell) {
  if (takesDigit(figure, cell)) return { ...figure, givens: without(figure.givens, [cell]) };
  return withMark(figure, cell, { target: "", op: "" });
}

export function withBorderSwitched(figure, border) {
  const { heavy } = figure;
  return { ...figure, heavy: heavy.includes(border) ? heavy.filter((other) => other !== border) : [...heavy, border] };
}

export const withArrow = (figure, arrow) => ({ ...figure, arrows: [...figure.arrows, arrow] });

export const withoutArrow = (figure, arrow) => ({
  ...figure,
  arrows: figure.arrows.filter((other) => other !== arrow),
});

/** Another kind or size of grid, keeping the clues that still have a place. No `box` makes it a Calcudoku. */
export function withGrid(figure, size, box) {
  const fits = (cell) => Math.max(cell[1], cell[3]) <= size;
  const kept = (byCell, alsoFits) =>
    Object.fromEntries(Object.entries(byCell).filter(([cell, value]) => fits(cell) && alsoFits(value)));
  const givens = kept(figure.givens, (digit) => digit <= size);
  if (box) {
    const arrows = figure.arrows.filter(({ circle, line }) => [...circle, ...line].every(fits));
    return { size, box, heavy: boxBorders(size, box), marks: {}, givens, arrows };
  }
  if (figure.box) return { size, box, heavy: [], marks: {}, givens: {}, arrows: [] };
  const heavy = allBorders(size).filter((border) => figure.heavy.includes(border));
  return { size, box, heavy, marks: kept(figure.marks, Boolean), givens, arrows: [] };
}
