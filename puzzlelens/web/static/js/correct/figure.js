// A figure is a puzzle as it is printed. That is what is corrected, and it can stand half done, as a puzzle cannot.
//
//   size, givens, box   as in a puzzle, and so are `grids` and `symbols`, where it has them
//   tile                "cage" or "region", where heavy borders cut the grid into those; otherwise null
//   heavy               the heavy borders: ["r1c1|r1c2"]
//   marks               of cages: { r1c1: { target: "12", op: "+" } }
//   clues               every other clue: { type, cells, total }. An arrow's first `head` cells are its circle.
//   key                 only in an answer key: its digits, by cell. They are all that can be corrected in it.

import { borderOf, cellAt, columnOf, digitsOf, inOrder, range, rowOf, without } from "../grid/cells.js";
import { gridOf } from "../grid/grid.js";

export const OPERATORS = { "+": "+", "-": "−", "*": "×", "/": "÷" };
const SMALLEST = 3;
const USUAL_GRID = { size: 9, box: [3, 3] };
const LARGE_BOXES = { 10: [2, 5], 12: [3, 4], 14: [2, 7], 15: [3, 5], 16: [4, 4] };

/** A figure is never changed in place, so what follows from one is worked out once. */
export function perFigure(work) {
  const results = new WeakMap();
  return (figure) => (results.has(figure) ? results : results.set(figure, work(figure))).get(figure);
}

/** The borders between cells that `groupOf` tells apart. */
const bordersBetween = (grid, groupOf) =>
  grid.borders.filter((border) => new Set(border.split("|").map(groupOf)).size === 2);

const bordersRound = (grid, tiles) => bordersBetween(grid, (cell) => tiles.find(({ cells }) => cells.includes(cell)));

export const boxBorders = (grid, [height, width]) =>
  bordersBetween(grid, (cell) => cellAt(Math.floor(rowOf(cell) / height), Math.floor(columnOf(cell) / width)));

export const hasMarks = ({ tile }) => tile === "cage";

export const takesClues = (figure) => !hasMarks(figure) && !figure.key;

/** The parts of a puzzle's JSON that give its grid. */
export const gridParts = ({ size, box, grids, symbols }) => ({
  size,
  box: box ?? null,
  ...(grids && { grids }),
  ...(symbols && { symbols }),
});

function figureOf(puzzle) {
  const { box, givens = {}, cages = [], arrows = [], constraints = [] } = puzzle;
  const regions = constraints.filter(({ type }) => type === "region");
  const markOf = ({ cells, target, op }) => [cells[0], { target: `${target}`, op: op in OPERATORS ? op : "" }];
  return {
    ...gridParts(puzzle),
    givens,
    tile: cages.length ? "cage" : regions.length ? "region" : null,
    heavy: box ? boxBorders(gridOf(puzzle), box) : bordersRound(gridOf(puzzle), [...cages, ...regions]),
    marks: Object.fromEntries(cages.map(markOf)),
    clues: [
      ...arrows.map(({ circle, line }) => ({ type: "arrow", cells: [...circle, ...line], head: circle.length })),
      ...constraints.filter((clue) => !regions.includes(clue)).map((clue) => ({ cells: [], ...clue })),
    ],
    regions, // as they came, since borders cannot show that a region is in several pieces
  };
}

/** A grid with the cells of a solution. */
function gridUnder(rows) {
  if (rows.length === rows[0].length && rows.flat().every(Boolean)) return { size: rows.length };
  const size = Math.max(...rows.flat());
  const isSquare = (row, column) => range(size, row).every((r) => range(size, column).every((c) => rows[r]?.[c]));
  return { size, grids: Object.keys(digitsOf(rows)).filter((cell) => isSquare(rowOf(cell), columnOf(cell))) };
}

/** The figure of a result: its puzzle, or the part of one that was read, or else an empty grid to type into. */
export function figureRead({ status, puzzle, partial, solution, mesh }) {
  if (status === "answer-key") return { ...figureOf(puzzle ?? gridUnder(solution)), key: digitsOf(solution) };
  if (puzzle ?? partial) return figureOf(puzzle ?? partial);
  const size = mesh?.length - 1;
  if (size >= SMALLEST && size < USUAL_GRID.size) return { ...figureOf({ size }), tile: "cage" };
  return figureOf(size in LARGE_BOXES ? { size, box: LARGE_BOXES[size] } : USUAL_GRID);
}

/**
 * The cages or regions that the heavy borders enclose, each with its `mark` if it has one.
 * Of two cages that were joined, the first mark counts; the other is back when they are parted again.
 */
export const tilesOf = perFigure((figure) => {
  const [{ tile, heavy, marks, regions }, grid] = [figure, gridOf(figure)];
  if (!tile) return [];
  if (regions.length && `${bordersRound(grid, regions)}` === `${heavy}`) return regions;
  const unreached = new Set(grid.cells);
  const tiles = [];
  for (const first of unreached) {
    const reached = [first];
    unreached.delete(first);
    for (const cell of reached) {
      const open = grid.neighbours(cell).filter((other) => !heavy.includes(borderOf(cell, other)));
      reached.push(...open.filter((other) => unreached.delete(other)));
    }
    const cells = inOrder(reached);
    tiles.push({ cells, mark: cells.map((cell) => marks[cell]).find(Boolean) });
  }
  return tiles;
});

export const tileAt = (figure, cell) => tilesOf(figure).find(({ cells }) => cells.includes(cell));

export const printedMark = ({ target, op }) => target + (OPERATORS[op] ?? "");

export function withMark(figure, cell, mark) {
  const { cells } = tileAt(figure, cell);
  const marks = without(figure.marks, cells);
  return { ...figure, marks: mark.target || mark.op ? { ...marks, [cells[0]]: mark } : marks };
}

/** What keeps a figure from being a puzzle, in the form of doubts. */
export const gapsIn = perFigure((figure) => {
  const { size, tile, heavy } = figure;
  const pairs = heavy.map((border) => border.split("|"));
  return tilesOf(figure).flatMap(({ cells, mark }) => {
    const loose = pairs.find((ends) => ends.every((end) => cells.includes(end)));
    if (loose)
      return { cells: loose, message: `The heavy border between ${loose.join(" and ")} closes no ${tile} yet.` };
    const gap = (need) => ({ cells, message: `The ${tile} at ${cells[0]} needs ${need}.` });
    if (hasMarks(figure)) return mark?.target ? [] : gap(mark ? "a number" : "a mark");
    return cells.length === size ? [] : gap(`${size} cells, and has ${cells.length}`);
  });
});

/** The JSON of a puzzle with the figure's grid and givens, and these clues. Its kind is the first that holds them. */
export function puzzleWith(figure, clues) {
  const arrows = clues
    .filter(({ head }) => head)
    .map(({ cells, head }) => ({ circle: cells.slice(0, head), line: cells.slice(head) }));
  const constraints = clues
    .filter(({ head }) => !head)
    .map(({ cells, ...rest }) => (cells.length ? { ...rest, cells } : rest));
  const isLatin = !figure.box && !clues.some(({ type }) => type === "region");
  const sudoku = constraints.length ? "variant" : arrows.length ? "arrow" : "sudoku";
  return {
    kind: figure.grids ? "overlapping" : isLatin ? "latin" : sudoku,
    ...gridParts(figure),
    givens: figure.givens,
    ...(arrows.length && { arrows }),
    ...(constraints.length && { constraints }),
  };
}

export const puzzleOf = perFigure((figure) => {
  const { size, symbols, givens, clues, tile } = figure;
  const tiles = tilesOf(figure);
  if (!hasMarks(figure)) return puzzleWith(figure, [...tiles.map(({ cells }) => ({ type: tile, cells })), ...clues]);
  const cages = tiles
    .filter(({ mark }) => mark?.target)
    .map(({ cells, mark }) => ({ cells, op: cells.length === 1 ? "=" : mark.op || "?", target: Number(mark.target) }));
  return { kind: "calcudoku", size, ...(symbols && { symbols }), cages, givens };
});
