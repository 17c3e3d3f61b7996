// Our drawing of a puzzle, with a player's digits and candidates and the marks of a hint.

import { fill, svg } from "../dom.js";
import { CELL, centreOf, columnOf, cornersOf, endsOf, pathThrough, project, range, rowOf } from "./cells.js";
import { Cursor } from "./cursor.js";
import { Lettering } from "./digits.js";
import { flagPaths, flagsOn, tint } from "./flags.js";
import { gridOf } from "./grid.js";
import { drawShapes } from "./shapes.js";
import { subjectsOf } from "./subjects.js";
import { Viewport } from "./viewport.js";

const EDGE = 4; // room for the frame's stroke
const GUTTER = 0.034; // for the numbering, as a share of the side that is showing
const NO_STEP = { place: [], remove: [], because: [] };

export const NO_MARGINS = [0, 0, 0, 0];

/** [left, top, width, height] of a grid with `margins`, in cells, on its left, top, right and bottom. */
export const boxOf = ({ width, height }, [left, top, right, bottom]) =>
  [-left, -top, left + width + right, top + height + bottom].map((cells) => cells * CELL);

/** A view box for the box, with a `gutter` above and to its left. */
export const frameOf = ([x, y, width, height], gutter = 0) => [
  ...[x, y].map((start) => start - EDGE - gutter),
  ...[width, height].map((side) => side + 2 * EDGE + gutter),
];

const gutterOf = ([, , width, height]) => GUTTER * Math.max(width, height);

/** The numbers of rows and columns, by which a hint names its cells. They keep to the edges of what is showing. */
function numbering(grid, view) {
  const [[x, y, width, height], gutter] = [view, gutterOf(view) / (1 + GUTTER)];
  const fontSize = (grid.height > 9 ? 0.62 : 0.75) * gutter;
  const number = (index, x, y) => svg("text", { x, y, "font-size": fontSize }, `${index + 1}`);
  return [
    svg("path", { d: `M${x + width} ${y}H${x}V${y + height}`, "stroke-width": 2 * gutter }),
    range(grid.width).map((column) => number(column, (column + 0.5) * CELL, y + gutter / 2)),
    range(grid.height).map((row) => number(row, x + gutter / 2, (row + 0.5) * CELL)),
  ];
}

const lightLines = ({ borders }) =>
  svg("path", { class: "light", d: borders.map((border) => pathThrough(endsOf(border).map(project))).join("") });

function frame({ origins, size }) {
  const side = size * CELL;
  const square = (origin) => `M${project([columnOf(origin), rowOf(origin)])}h${side}v${side}h${-side}z`;
  return svg("path", { class: "frame", d: origins.map(square).join("") });
}

export class Board {
  #isNumbered;
  #drawing = svg("g", { class: "drawing", "aria-hidden": "true" });
  #numbering = svg("g", { class: "drawing numbering", "aria-hidden": "true" });

  /** `zoomButton` is shown for a large grid, and `onView()` follows a zoom or a pan. The rest are a cursor's. */
  constructor(root, { zoomButton, numbered = false, onView = () => {}, onMove = () => {}, onPick }) {
    this.#isNumbered = numbered;
    const follow = (cell) => {
      this.reveal([cell]);
      onMove(cell);
    };
    const viewed = () => {
      if (numbered) fill(this.#numbering, numbering(this.cursor.grid, this.viewport.box));
      onView();
    };
    this.cursor = new Cursor(root, { onMove: follow, onPick });
    this.viewport = new Viewport(root, zoomButton, () => project(centreOf(this.cursor.cell)), viewed);
    fill(root, this.#drawing, this.cursor.layer, this.#numbering);
  }

  /** Bring cells into view, where the board is zoomed. */
  reveal(cells) {
    this.viewport.reveal(cells.flatMap((cell) => cornersOf(cell, -0.3).map(project)));
  }

  /**
   * Draw a layout, of which `size` and `shapes` are needed. `entries` are the player's digits and `answers` ours.
   * `shaded` cells get a tint, and `flags` an outline. A cell that is flagged "unclear" shows a question mark.
   * `subjects` is a step whose houses and clues are to be marked, and `step` one whose candidates are.
   */
  draw(layout, { entries = {}, answers = {}, candidates = {}, step, subjects, flags = {}, shaded = [] } = {}) {
    const { givens = {}, shapes, clues = [], margins = NO_MARGINS } = layout;
    const grid = gridOf(layout);
    if (grid !== this.cursor.grid) this.cursor.layOut(grid, project);
    const box = boxOf(grid, margins);
    this.viewport.frame(frameOf(box, this.#isNumbered ? gutterOf(box) : 0), grid, CELL);
    step ??= NO_STEP;

    const placed = Object.fromEntries(step.place.map(({ cell, digit }) => [cell, digit]));
    const layers = { given: givens, answer: answers, placed, entry: entries };
    const filled = { ...entries, ...placed, ...answers, ...givens };
    const layerOf = (cell) => Object.keys(layers).find((layer) => cell in layers[layer]);
    const noted = Object.entries(candidates).filter(([cell]) => !filled[cell]);
    const unread = (flags.unclear ?? []).filter((cell) => !filled[cell] && !candidates[cell]);
    const levelOf = (shape) => (shape.is_under ? "under" : shape.role === "wall" ? "walls" : "over");
    const shapesAt = (level) => shapes.filter((shape) => levelOf(shape) === level);
    const marked = subjects && subjectsOf(subjects, clues);
    const lettering = new Lettering(grid, shapes);
    const [x, y, width, height] = box;

    fill(
      this.#drawing,
      svg("rect", { class: "paper", x, y, width, height }),
      drawShapes(shapesAt("under"), project),
      marked?.under,
      tint(shaded, "highlight"),
      flagPaths(flags, project),
      lightLines(grid),
      drawShapes(shapesAt("walls"), project),
      frame(grid),
      marked?.over, // but under the dots and signs on its borders
      drawShapes(shapesAt("over"), project),
      lettering.step(step, filled),
      Object.entries(filled).map(([cell, digit]) => lettering.digit(cell, grid.symbol(digit), layerOf(cell))),
      unread.map((cell) => lettering.digit(cell, "?", "unread")),
      lettering.candidates(noted, step),
    );
    this.cursor.label((cell) => [
      filled[cell]
        ? `${layerOf(cell)} ${grid.symbol(filled[cell])}`
        : candidates[cell] && `candidates ${candidates[cell].map((digit) => grid.symbol(digit)).join(" ")}`,
      ...flagsOn(flags, cell),
      ...clues.filter(({ cells }) => cells.includes(cell)).map(({ name }) => name),
    ]);
  }
}
