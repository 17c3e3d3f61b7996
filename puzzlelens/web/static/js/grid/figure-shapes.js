// The shapes of a figure, which may be half done, so that the server could not lay it out.

import { columnOf, endsOf, rowOf } from "./cells.js";
import { cagesOf, printedMark } from "./figure.js";

const wall = (border) => ({ shape: "stroke", points: endsOf(border), width: 0.06, role: "wall" });

function label({ cells: [cell], mark }) {
  const text = printedMark(mark);
  const size = Math.min(0.27, 1.44 / text.length);
  const at = [columnOf(cell) + 0.09, rowOf(cell) + 0.09 + 0.71 * size];
  return { shape: "label", at, text, size, role: "ink", is_centred: false, is_bold: true };
}

export const shapesOfFigure = (figure) => [
  ...figure.heavy.map(wall),
  ...cagesOf(figure)
    .filter(({ mark }) => mark)
    .map(label),
];
