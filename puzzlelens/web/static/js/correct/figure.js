// A figure is a puzzle as it is printed. That is what is corrected, and it can stand half done, as a puzzle cannot.
//
//   size, givens, box   as in a puzzle
//   tile                "cage" or "region", where heavy borders cut the grid into those; null where it has boxes
//   heavy               the heavy borders: ["r1c1|r1c2"]
//   marks               of cages: { r1c1: { target: "12", op: "+" } }
//   clues               every other clue: { type, cells, total }. An arrow's first `head` cells are its circle.
//   key                 only in an answer key: its digits, by cell. They are all that can be corrected in it.

import { allBorders, allCells, borderOf, columnOf, digitsOf, neighbours, rowOf, without } from "../grid/cells.js";

export const OPERATORS = { "+": "+", "-": "−", "*": "×", "/": "÷" };
const SMALLEST = 3;
const USUAL_GRID = { size: 9, box: [3, 3] };

/** The borders between cells that `groupOf` tells apart. */
const bordersBetween = (size, groupOf) =>
  allBorders(size).filter((border) => new Set(border.split("|").map(groupOf)).size === 2);

const bordersRound = (size, tiles) => bordersBetween(size, (cell) => tiles.find(({ cells }) => cells.includes(cell)));

export const boxBorders = (size, [height, width]) =>
  bordersBetween(size, (cell) => Math.floor(rowOf(cell) / height) * size + Math.floor(columnOf(cell) / width));

export const hasMarks = ({ tile }) => tile === "cage";

export const takesClues = (figure) => !hasMarks(figure) && !figure.key;

function figureOf({ size, box = null, givens = {}, cages = [], arrows = [], constraints = [] }) {
  const regions = constraints.filter(({ type }) => type === "region");
  const markOf = ({ cells, target, op }) => [cells[0], { target: `${target}`, op: op in OPERATORS ? op : "" }];
  return {
    size,
    box,
    givens,
    tile: box ? null : regions.length ? "region" : "cage",
    heavy: box ? boxBorders(size, box) : bordersRound(size, [...cages, ...regions]),
    marks: Object.fromEntries(cages.map(markOf)),
    clues: [
      ...arrows.map(({ circle, line }) => ({ type: "arrow", cells: [...circle, ...line], head: circle.length })),
      ...constraints.filter((clue) => !regions.includes(clue)).map((clue) => ({ cells: [], ...clue })),
    ],
    regions, // as they came, since borders cannot show that a region is in several pieces
  };
}

/** The figure of a result: its puzzle, or the part of one that was read, or else an empty grid to type into. */
export function figureRead({ status, puzzle, partial, solution, mesh }) {
  if (status === "answer-key") return { ...figureOf(puzzle ?? { size: solution.length }), key: digitsOf(solution) };
  if (puzzle ?? partial) return figureOf(puzzle ?? partial);
  const size = mesh?.length - 1;
  return figureOf(size >= SMALLEST && size < USUAL_GRID.size ? { size } : USUAL_GRID);
}

/**
 * The cages or regions that the heavy borders enclose, each with its `mark` if it has one.
 * Of two cages that were joined, the first mark counts; the other is back when they are parted again.
 */
export function tilesOf({ size, tile, heavy, marks, regions }) {
  if (!tile) return [];
  if (regions.length && `${bordersRound(size, regions)}` === `${heavy}`) return regions;
  const unreached = new Set(allCells(size));
  const tiles = [];
  for (const first of unreached) {
    const cells = [first];
    unreached.delete(first);
    for (const cell of cells) {
      const open = neighbours(cell, size).filter((other) => !heavy.includes(borderOf(cell, other)));
      cells.push(...open.filter((other) => unreached.delete(other)));
    }
    cells.sort();
    tiles.push({ cells, mark: cells.map((cell) => marks[cell]).find(Boolean) });
  }
  return tiles;
}

export const tileAt = (figure, cell) => tilesOf(figure).find(({ cells }) => cells.includes(cell));

export const printedMark = ({ target, op }) => target + (OPERATORS[op] ?? "");

export function withMark(figure, cell, mark) {
  const { cells } = tileAt(figure, cell);
  const marks = without(figure.marks, cells);
  return { ...figure, marks: mark.target || mark.op ? { ...marks, [cells[0]]: mark } : marks };
}

/** What keeps a figure from being a puzzle, in the form of doubts. */
export function gapsIn(figure) {
  const { size, tile, heavy } = figure;
  return tilesOf(figure).flatMap(({ cells, mark }) => {
    const loose = heavy.map((border) => border.split("|")).find((ends) => ends.every((end) => cells.includes(end)));
    if (loose)
      return { cells: loose, message: `The heavy border between ${loose.join(" and ")} closes no ${tile} yet.` };
    const gap = (need) => ({ cells, message: `The ${tile} at ${cells[0]} needs ${need}.` });
    if (hasMarks(figure)) return mark?.target ? [] : gap(mark ? "a number" : "a mark");
    return cells.length === size ? [] : gap(`${size} cells, and has ${cells.length}`);
  });
}

/** A Sudoku's JSON. Its kind is the first that can hold its clues. */
export function sudokuOf(size, box, givens, clues) {
  const arrows = clues
    .filter(({ head }) => head)
    .map(({ cells, head }) => ({ circle: cells.slice(0, head), line: cells.slice(head) }));
  const constraints = clues
    .filter(({ head }) => !head)
    .map(({ cells, ...rest }) => (cells.length ? { ...rest, cells } : rest));
  const kind = constraints.length ? "variant" : arrows.length ? "arrow" : "sudoku";
  return { kind, size, box, givens, ...(arrows.length && { arrows }), ...(constraints.length && { constraints }) };
}

export function puzzleOf(figure) {
  const { size, box, givens, clues, tile } = figure;
  const tiles = tilesOf(figure);
  if (!hasMarks(figure))
    return sudokuOf(size, box, givens, [...tiles.map(({ cells }) => ({ type: tile, cells })), ...clues]);
  const cages = tiles
    .filter(({ mark }) => mark?.target)
    .map(({ cells, mark }) => ({ cells, op: cells.length === 1 ? "=" : mark.op || "?", target: Number(mark.target) }));
  return { kind: "calcudoku", size, cages, givens };
}
