// A figure as a board takes it. The server draws the clues; we draw heavy borders and marks, which may be half done.

import { allCells, columnOf, endsOf, range, rowOf } from "../grid/cells.js";
import { printedMark, sudokuOf, tilesOf } from "./figure.js";

// In cells, as the server draws them.
const WALL_WIDTH = 0.06;
const MARK = { size: 0.27, inset: 0.09, widest: 1.44, height: 0.71 };

const wall = (border) => ({ shape: "stroke", points: endsOf(border), width: WALL_WIDTH, role: "wall" });

function label({ cells: [cell], mark }) {
  const text = printedMark(mark);
  const size = Math.min(MARK.size, MARK.widest / text.length);
  const at = [columnOf(cell) + MARK.inset, rowOf(cell) + MARK.inset + MARK.height * size];
  return { shape: "label", at, text, size, role: "ink", is_centred: false, is_bold: true };
}

/** A puzzle with the figure's drawn clues, or null if it has none. Rows serve as regions, so that any size is valid. */
export function drawablePart({ size, givens, clues }) {
  const drawn = clues.filter(({ cells }) => cells.length);
  if (!drawn.length) return null;
  const row = (index) => ({ type: "region", cells: allCells(size).filter((cell) => rowOf(cell) === index) });
  return sudokuOf(size, null, givens, [...range(size).map(row), ...drawn]);
}

/** `layout` is that of the drawable part, if it has come. */
export function drawingOf(figure, layout) {
  const { size, givens, heavy } = figure;
  const marked = tilesOf(figure).filter(({ mark }) => mark);
  const ofClues = layout?.size === size ? layout.shapes.filter(({ role }) => role !== "wall") : [];
  return {
    size,
    givens,
    shapes: [...heavy.map(wall), ...marked.map(label), ...ofClues],
    clues: marked.map(({ cells, mark }) => ({ cells: cells.slice(0, 1), name: `mark ${printedMark(mark)}` })),
  };
}
