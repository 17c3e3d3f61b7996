// The editor's keypad, and the targets by which a border or a place outside the grid is clicked.

import { icon, svg } from "../dom.js";
import { CELL, SIDES, endsOf, pathThrough, project, range } from "../grid/cells.js";
import { digitKeys, eraseKey, key } from "../keypad.js";
import { ERASE, NO_OPERATOR } from "./edits.js";
import { OPERATORS } from "./figure.js";

const SIDE_NAMES = { Up: "top", Right: "right", Down: "bottom", Left: "left" };
const BORDER_END = 0.18; // cells at each end of a border that take no click, being as near to another

/** The grid's digits, or 0 to 9 for `numbers`; then the keys for `marks` and for `borders`, if they are wanted. */
export function keysFor(grid, { numbers, marks, borders }, { type, enter, switchSide }) {
  const operators = Object.entries(OPERATORS).map(([op, face]) => key(face, null, () => type(op)));
  const sides = Object.keys(SIDES).map((side) =>
    key(icon(SIDE_NAMES[side]), `Switch the ${SIDE_NAMES[side]} border`, () => switchSide(side)),
  );
  return [
    numbers ? [...range(9, 1), 0].map((each) => key(`${each}`, null, () => type(`${each}`))) : digitKeys(grid, enter),
    marks && [operators, key("?", "No operator is printed", () => type(NO_OPERATOR))],
    borders && sides,
    eraseKey(() => type(ERASE)),
  ];
}

export const borderTargets = ({ borders }) =>
  borders.map((border) => {
    const [a, b] = endsOf(border);
    const near = (from, to) => from.map((value, axis) => value + (to[axis] - value) * BORDER_END);
    return svg("path", { "data-border": border, d: pathThrough([near(a, b), near(b, a)].map(project)) });
  });

/** A place is [row, column], counted from 0. */
export function placeTarget(place) {
  const [x, y] = project(place.toReversed());
  return svg("rect", { "data-place": place, x: x + 10, y: y + 10, width: CELL - 20, height: CELL - 20, rx: 16 });
}
