// A figure is a puzzle as it is printed: heavy borders and marks, where a puzzle has cages.
// That is what is drawn and what is corrected, and it can stand half done, as a puzzle cannot.
//
//   { size, box, heavy: ["r1c1|r1c2"], marks: { r1c1: { target: "12", op: "+" } }, givens, arrows }

import { allBorders, allCells, borderOf, columnOf, neighbours, rowOf, without } from "./cells.js";

export const OPERATORS = { "+": "+", "-": "−", "*": "×", "/": "÷" };
const KINDS = { calcudoku: "Calcudoku", arrow: "Arrow Sudoku", sudoku: "Sudoku" };

export const nameOf = ({ kind, size }) => `${size}×${size} ${KINDS[kind]}`;

/** The borders between cells that `groupOf` tells apart. */
const bordersBetween = (size, groupOf) =>
  allBorders(size).filter((border) => new Set(border.split("|").map(groupOf)).size === 2);

export const boxBorders = (size, [height, width]) =>
  bordersBetween(size, (cell) => Math.floor(rowOf(cell) / height) * size + Math.floor(columnOf(cell) / width));

export function figureOf({ size, box = null, givens = {}, cages = [], arrows = [] }) {
  if (box) return { size, box, heavy: boxBorders(size, box), marks: {}, givens, arrows };
  const cageOf = (cell) => cages.find((cage) => cage.cells.includes(cell));
  const marks = cages.map(({ cells, target, op }) => [
    cells[0],
    { target: `${target}`, op: op in OPERATORS ? op : "" },
  ]);
  return { size, box, heavy: bordersBetween(size, cageOf), marks: Object.fromEntries(marks), givens, arrows };
}

/**
 * The cages that the heavy borders enclose, each with its `mark` if it has one.
 * Of two cages that were joined, the first mark counts; the other is back when they are parted again.
 */
export function cagesOf({ size, box, heavy, marks }) {
  if (box) return [];
  const unreached = new Set(allCells(size));
  const cages = [];
  for (const first of unreached) {
    const cells = [first];
    unreached.delete(first);
    for (const cell of cells) {
      const open = neighbours(cell, size).filter((other) => !heavy.includes(borderOf(cell, other)));
      cells.push(...open.filter((other) => unreached.delete(other)));
    }
    cells.sort();
    cages.push({ cells, mark: cells.map((cell) => marks[cell]).find(Boolean) });
  }
  return cages;
}

export const cageAt = (figure, cell) => cagesOf(figure).find((cage) => cage.cells.includes(cell));

export const printedMark = ({ target, op }) => target + (OPERATORS[op] ?? "");

export function withMark(figure, cell, mark) {
  const { cells } = cageAt(figure, cell);
  const marks = without(figure.marks, cells);
  return { ...figure, marks: mark.target || mark.op ? { ...marks, [cells[0]]: mark } : marks };
}

/** What keeps a figure from being a puzzle, in the form of doubts. */
export function gapsIn(figure) {
  return cagesOf(figure).flatMap(({ cells, mark }) => {
    const loose = figure.heavy.map((border) => border.split("|")).find((ends) => ends.every((c) => cells.includes(c)));
    if (loose) return { cells: loose, message: `The heavy border between ${loose.join(" and ")} closes no cage yet.` };
    return mark?.target ? [] : { cells, message: `The cage at ${cells[0]} needs ${mark ? "a number" : "a mark"}.` };
  });
}

export function puzzleOf(figure) {
  const { size, box, givens, arrows } = figure;
  if (box) return arrows.length ? { kind: "arrow", size, box, givens, arrows } : { kind: "sudoku", size, box, givens };
  const cages = cagesOf(figure)
    .filter(({ mark }) => mark?.target)
    .map(({ cells, mark }) => ({ cells, op: cells.length === 1 ? "=" : mark.op || "?", target: Number(mark.target) }));
  return { kind: "calcudoku", size, cages, givens };
}
