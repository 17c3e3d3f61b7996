// Our drawing of a puzzle, with a player's digits and candidates and the marks of a hint.

import { fill, svg } from "../dom.js";
import { CELL, allBorders, cornersOf, endsOf, pathThrough, range } from "./cells.js";
import { Cursor } from "./cursor.js";
import { Lettering } from "./digits.js";
import { flagPaths, flagsOn } from "./flags.js";
import { drawShapes } from "./shapes.js";

const MARGIN = 4;
const GUTTER = 0.032; // for the numbering, as a share of the grid's side
const NO_STEP = { place: [], remove: [], because: [] };

export const project = ([x, y]) => [x * CELL, y * CELL];

/** The view box of a grid, with a `gutter` above and to its left. */
export function frameOf(size, gutter = 0) {
  const [start, side] = [-MARGIN - gutter, size * CELL + 2 * MARGIN + gutter];
  return `${start} ${start} ${side} ${side}`;
}

/** The numbers of rows and columns, by which a hint's sentence names its cells. */
function numbering(size, gutter) {
  const number = (index, x, y) => svg("text", { x, y }, `${index + 1}`);
  const edge = -MARGIN - 0.6 * gutter;
  const both = (index) => [number(index, (index + 0.5) * CELL, edge), number(index, edge, (index + 0.5) * CELL)];
  return svg("g", { class: "numbering", "font-size": 0.75 * gutter }, range(size).map(both));
}

function lightLines(size) {
  const lines = allBorders(size).map((border) => pathThrough(endsOf(border).map(project)));
  return svg("path", { class: "light", d: lines.join("") });
}

const highlight = (cell) => svg("path", { class: "highlight", d: pathThrough(cornersOf(cell).map(project)) });

export class Board {
  #root;
  #numbered;
  #drawing = svg("g", { class: "drawing", "aria-hidden": "true" });

  constructor(root, { numbered = false, ...handlers }) {
    [this.#root, this.#numbered] = [root, numbered];
    this.cursor = new Cursor(root, handlers);
    fill(root, this.#drawing, this.cursor.layer);
  }

  /**
   * Draw a layout, of which `size` and `shapes` are needed. `entries` are the player's digits and `answers` ours.
   * `shaded` cells get a tint, and `flags` an outline. A cell that is flagged "unclear" shows a question mark.
   */
  draw(layout, { entries = {}, answers = {}, candidates = {}, step, flags = {}, shaded = [] } = {}) {
    const { size, givens = {}, shapes, clues = [] } = layout;
    if (size !== this.cursor.size) this.cursor.layOut(size, project);
    const gutter = this.#numbered ? GUTTER * size * CELL : 0;
    this.#root.setAttribute("viewBox", frameOf(size, gutter));
    step ??= NO_STEP;

    const placed = Object.fromEntries(step.place.map(({ cell, digit }) => [cell, digit]));
    const layers = { given: givens, answer: answers, placed, entry: entries };
    const filled = { ...entries, ...placed, ...answers, ...givens };
    const layerOf = (cell) => Object.keys(layers).find((layer) => cell in layers[layer]);
    const noted = Object.entries(candidates).filter(([cell]) => !filled[cell]);
    const unread = (flags.unclear ?? []).filter((cell) => !filled[cell] && !candidates[cell]);
    const [under, over] = [shapes.filter((shape) => shape.is_under), shapes.filter((shape) => !shape.is_under)];
    const lettering = new Lettering({ size, shapes });
    const square = { width: size * CELL, height: size * CELL };

    fill(
      this.#drawing,
      this.#numbered && numbering(size, gutter),
      svg("rect", { class: "paper", ...square }),
      drawShapes(under, project),
      shaded.map(highlight),
      flagPaths(flags, project),
      lightLines(size),
      drawShapes(over, project),
      svg("rect", { class: "frame", ...square }),
      lettering.step(step, filled),
      Object.entries(filled).map(([cell, digit]) => lettering.digit(cell, digit, layerOf(cell))),
      unread.map((cell) => lettering.digit(cell, "?", "unread")),
      lettering.candidates(noted, step),
    );
    this.cursor.label((cell) => [
      filled[cell]
        ? `${layerOf(cell)} ${filled[cell]}`
        : candidates[cell] && `candidates ${candidates[cell].join(" ")}`,
      ...flagsOn(flags, cell),
      ...clues.filter(({ cells }) => cells.includes(cell)).map(({ name }) => name),
    ]);
  }
}
