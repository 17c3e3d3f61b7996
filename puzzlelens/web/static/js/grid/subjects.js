// What a hint speaks of: its houses are shaded, and its clues are outlined.

import { svg } from "../dom.js";
import { bordersAbout, CELL, endsOf, pathThrough, project } from "./cells.js";
import { tint } from "./flags.js";

const RING = 0.42; // in cells: the radius round a number outside the grid

function outline({ cells }, clues) {
  const d = bordersAbout(cells).map((border) => pathThrough(endsOf(border).map(project)));
  const { place } = clues.find((clue) => clue.place && `${clue.cells}` === `${cells}`) ?? {};
  const [cx, cy] = place ? project([place[1] + 0.5, place[0] + 0.5]) : [];
  const ring = place && svg("circle", { cx, cy, r: RING * CELL });
  return svg("g", { class: "subject" }, svg("path", { d: d.join("") }), ring);
}

/** The elements that go `under` the grid's lines, and `over` them. `clues` are the layout's. */
export function subjectsOf(step, clues) {
  const drawn = step.clues.filter(({ cells }) => cells.length);
  const areas = step.houses.length ? step.houses : [{ cells: step.about }];
  return { under: areas.map(({ cells }) => tint(cells, "house")), over: drawn.map((clue) => outline(clue, clues)) };
}
