// The editor's keypad, and the targets by which a border is clicked.

import { icon, svg } from "../dom.js";
import { project } from "../grid/board.js";
import { SIDES, allBorders, endsOf, pathThrough, range } from "../grid/cells.js";
import { digitKeys, eraseKey, key } from "../keypad.js";
import { ERASE, NO_OPERATOR } from "./edits.js";
import { OPERATORS } from "./figure.js";

const SIDE_NAMES = { Up: "top", Right: "right", Down: "bottom", Left: "left" };
const BORDER_END = 0.18; // cells at each end of a border that take no click, being as near to another

/** Digits up to `size`, or all ten for `numbers`; then the keys for `marks` and for `borders`, if they are wanted. */
export function keysFor({ size, numbers, marks, borders }, type, switchSide) {
  const operators = Object.entries(OPERATORS).map(([op, face]) => key(face, null, () => type(op)));
  const sides = Object.keys(SIDES).map((side) =>
    key(icon(SIDE_NAMES[side]), `Switch the ${SIDE_NAMES[side]} border`, () => switchSide(side)),
  );
  return [
    digitKeys(numbers ? [...range(9, 1), 0] : range(size, 1), (digit) => type(`${digit}`)),
    marks && [operators, key("?", "No operator is printed", () => type(NO_OPERATOR))],
    borders && sides,
    eraseKey(() => type(ERASE)),
  ];
}

export const borderTargets = (size) =>
  allBorders(size).map((border) => {
    const [a, b] = endsOf(border);
    const near = (from, to) => from.map((value, axis) => value + (to[axis] - value) * BORDER_END);
    return svg("path", { "data-border": border, d: pathThrough([near(a, b), near(b, a)].map(project)) });
  });
