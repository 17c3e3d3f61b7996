// The corrections that can be made to a figure. Each gives a new figure.

import { inOrder, without } from "../grid/cells.js";
import { gridOf } from "../grid/grid.js";
import { OPERATORS, boxBorders, gridParts, hasMarks, tileAt, withMark } from "./figure.js";

const LONGEST_TARGET = 12; // digits: a product over a dozen cells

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

/** With a key of the cage's mark typed. Null where the symbol means nothing there. */
export function withTyped(figure, cell, symbol, extendsNumber) {
  const { cells, mark = { target: "", op: "" } } = tileAt(figure, cell);
  if (cells.length > 1) return withMark(figure, cell, retyped(mark, symbol, extendsNumber));
  const mayExtend = extendsNumber && figure.size >= Number(mark.target + symbol);
  return symbol in OPERATORS ? null : withMark(figure, cell, retyped({ ...mark, op: "" }, symbol, mayExtend));
}

export function withPrinted(figure, cell, digit) {
  const part = figure.key ? "key" : "givens";
  return { ...figure, [part]: { ...figure[part], [cell]: digit } };
}

export const withoutGiven = (figure, cell) => ({ ...figure, givens: without(figure.givens, [cell]) });

/** Without the cell's given, or its cage's mark. */
export function withoutPrint(figure, cell) {
  return takesDigit(figure, cell) ? withoutGiven(figure, cell) : withMark(figure, cell, { target: "", op: "" });
}

export function withBorderSwitched(figure, border) {
  const isHeavy = (other) => figure.heavy.includes(other) !== (other === border);
  return { ...figure, heavy: gridOf(figure).borders.filter(isHeavy) };
}

export const withoutClue = (figure, clue) => ({ ...figure, clues: figure.clues.filter((other) => other !== clue) });

/** The clue takes the place of any of its type on the same cells. A line may have an outside clue at each end. */
export function withClue(figure, clue, isOutside) {
  const placeOf = ({ type, cells }) => `${type} ${isOutside ? cells : inOrder(cells)}`;
  return { ...figure, clues: [...figure.clues.filter((other) => placeOf(other) !== placeOf(clue)), clue] };
}

/** With a written rule, or with no clue of a type. */
export function withRule(figure, type, applies) {
  const clues = figure.clues.filter((clue) => clue.type !== type);
  return { ...figure, clues: applies ? [...clues, { type, cells: [] }] : clues };
}

export const typesIn = (figure) => figure.clues.map(({ type }) => type);

/** Another grid, keeping what still has a place in it. An answer key becomes a puzzle to type into. */
export function withGrid(figure, { tile, ...choice }) {
  const parts = gridParts({ ...choice, symbols: choice.size === figure.size && figure.symbols });
  const grid = gridOf(parts);
  const kept = (byCell, fits) =>
    Object.fromEntries(Object.entries(byCell).filter(([cell, value]) => grid.has(cell) && fits(value)));
  const isMarked = hasMarks({ tile });
  const ownBorders = tile ? grid.borders.filter((border) => figure.heavy.includes(border)) : [];
  return {
    ...parts,
    tile,
    givens: isMarked && !hasMarks(figure) ? {} : kept(figure.givens, (digit) => digit <= grid.size),
    heavy: parts.box ? boxBorders(grid, parts.box) : ownBorders,
    marks: isMarked ? kept(figure.marks, Boolean) : {},
    clues: isMarked ? [] : figure.clues.filter(({ cells }) => cells.every((cell) => grid.has(cell))),
    regions: [],
  };
}

export const withSymbols = ({ symbols: _, ...figure }, symbols) => (symbols ? { ...figure, symbols } : figure);
