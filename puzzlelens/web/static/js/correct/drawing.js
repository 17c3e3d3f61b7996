// A figure as a board takes it. The server draws the clues; we draw heavy borders and marks, which may be half done.

import { columnOf, endsOf, rowOf } from "../grid/cells.js";
import { gridOf } from "../grid/grid.js";
import { gridParts, printedMark, puzzleWith, tilesOf } from "./figure.js";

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

/** A puzzle with the figure's drawn clues, or null if it has none. */
export function drawablePart(figure) {
  const drawn = figure.clues.filter(({ cells }) => cells.length);
  return drawn.length ? puzzleWith(figure, drawn) : null;
}

/** `layout` is that of the drawable part, if it has come. `outside` has its clues that stand outside the grid. */
export function drawingOf(figure, layout) {
  const marked = tilesOf(figure).filter(({ mark }) => mark);
  const { shapes = [], clues = [], margins } = layout && gridOf(layout) === gridOf(figure) ? layout : {};
  return {
    ...gridParts(figure),
    margins,
    givens: figure.givens,
    shapes: [...figure.heavy.map(wall), ...marked.map(label), ...shapes.filter(({ role }) => role !== "wall")],
    clues: marked.map(({ cells, mark }) => ({ cells: cells.slice(0, 1), name: `mark ${printedMark(mark)}` })),
    outside: clues.filter(({ place }) => place),
  };
}
