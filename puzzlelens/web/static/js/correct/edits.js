// The corrections that can be made to a figure. Each gives a new figure.

import { allBorders, columnOf, rowOf, without } from "../grid/cells.js";
import { OPERATORS, boxBorders, hasMarks, tileAt, withMark } from "./figure.js";

const LONGEST_TARGET = 9; // digits: a product over a dozen cells

export const ERASE = "erase";
export const NO_OPERATOR = "?";

const SPELLINGS = { x: "*", X: "*", "×": "*", ":": "/", "÷": "/", "−": "-", Backspace: ERASE };

/** The digit, operator or ERASE that a key stands for, if any. */
export function symbolOf(key) {
  return SPELLINGS[key] ?? (/^[0-9?]$/.test(key) || key in OPERATORS ? key : null);
}

export const isDigit = (symbol) => /^\d$/.test(symbol);

/** Whether what is typed in this cell is one digit, and not a cage's mark. */
export const takesDigit = (figure, cell) => !hasMarks(figure) || Boolean(figure.key ?? figure.givens[cell]);

/** A digit replaces the old number unless it `extendsNumber`. The operator stays until one is typed. */
function retyped({ target, op }, symbol, extendsNumber) {
  if (symbol === ERASE) return op ? { target, op: "" } : { target: target.slice(0, -1), op };
  if (!isDigit(symbol)) return { target, op: symbol === NO_OPERATOR ? "" : symbol };
  return { target: ((extendsNumber ? target : "") + symbol).slice(0, LONGEST_TARGET), op };
}

/** Null where the symbol means nothing in this cell. */
export function withTyped(figure, cell, symbol, extendsNumber) {
  if (!takesDigit(figure, cell)) {
    const { cells, mark = { target: "", op: "" } } = tileAt(figure, cell);
    if (cells.length > 1) return withMark(figure, cell, retyped(mark, symbol, extendsNumber));
    return symbol in OPERATORS ? null : withMark(figure, cell, retyped({ ...mark, op: "" }, symbol, false));
  }
  if (symbol === ERASE || symbol === "0") return withoutPrint(figure, cell);
  const part = figure.key ? "key" : "givens";
  return symbol <= figure.size ? { ...figure, [part]: { ...figure[part], [cell]: Number(symbol) } } : null;
}

export const withoutGiven = (figure, cell) => ({ ...figure, givens: without(figure.givens, [cell]) });

/** Without the cell's given, or its cage's mark. */
export function withoutPrint(figure, cell) {
  return takesDigit(figure, cell) ? withoutGiven(figure, cell) : withMark(figure, cell, { target: "", op: "" });
}

export function withBorderSwitched(figure, border) {
  const isHeavy = (other) => figure.heavy.includes(other) !== (other === border);
  return { ...figure, heavy: allBorders(figure.size).filter(isHeavy) };
}

export const withoutClue = (figure, clue) => ({ ...figure, clues: figure.clues.filter((other) => other !== clue) });

/** The clue takes the place of any of its type on the same cells. */
export function withClue(figure, clue) {
  const placeOf = ({ type, cells }) => `${type} ${cells.toSorted()}`;
  return { ...figure, clues: [...figure.clues.filter((other) => placeOf(other) !== placeOf(clue)), clue] };
}

/** Another grid, keeping what still has a place in it. An answer key becomes a puzzle to type into. */
export function withGrid(figure, { size, box, tile }) {
  const fits = (cell) => Math.max(rowOf(cell), columnOf(cell)) < size;
  const kept = (byCell, alsoFits) =>
    Object.fromEntries(Object.entries(byCell).filter(([cell, value]) => fits(cell) && alsoFits(value)));
  const isMarked = hasMarks({ tile });
  return {
    size,
    box,
    tile,
    givens: isMarked && !hasMarks(figure) ? {} : kept(figure.givens, (digit) => digit <= size),
    heavy: box ? boxBorders(size, box) : allBorders(size).filter((border) => figure.heavy.includes(border)),
    marks: isMarked ? kept(figure.marks, Boolean) : {},
    clues: isMarked ? [] : figure.clues.filter(({ cells }) => cells.every(fits)),
    regions: [],
  };
}
