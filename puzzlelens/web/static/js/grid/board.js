// Our drawing of a puzzle, with a player's digits and candidates and the marks of a hint.

import { fill, svg } from "../dom.js";
import { arrowPaths } from "./arrows.js";
import { allBorders, centreOf, columnOf, cornersOf, endsOf, pathThrough, range, rowOf } from "./cells.js";
import { Cursor } from "./cursor.js";
import { cagesOf, printedMark } from "./figure.js";
import { flagPaths, flagsOn } from "./flags.js";

export const CELL = 100; // the drawing's units to a cell
const MARGIN = 4;
const GUTTER = 0.032; // for the numbering, as a share of the grid's side
const LONGEST_MARK = 5; // characters that fit across a cell; a longer mark is squeezed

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

const lines = (borders, kind) =>
  svg("path", { class: kind, d: borders.map((border) => pathThrough(endsOf(border).map(project))).join("") });

function markText(cell, text) {
  const [x, y] = project([columnOf(cell) + 0.1, rowOf(cell) + 0.305]);
  const squeezed = text.length > LONGEST_MARK ? { textLength: 0.8 * CELL, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { class: "mark", "data-at": cell, x, y, ...squeezed }, text);
}

/** Where a candidate stands: in rows of three, below the mark in a Calcudoku. */
function placeOf(cell, digit, { size, box }) {
  const [x, y] = project(centreOf(cell));
  const rows = Math.ceil(size / 3);
  const [middle, pitch] = box ? [0, rows > 2 ? 26 : 30] : [14.5, rows > 2 ? 20.5 : 27];
  return [x + (((digit - 1) % 3) - 1) * 26, y + middle + (Math.floor((digit - 1) / 3) - (rows - 1) / 2) * pitch];
}

/** A reason is a green disc, and a removal a red square, struck through. */
function stepMarks({ because, remove }, figure, filled) {
  const disc = ({ cell, digit }) => {
    const [cx, cy] = filled[cell] ? digitPlace(cell, figure) : placeOf(cell, digit, figure);
    return svg("circle", { class: "reason", cx, cy, r: filled[cell] ? 30 : 12.5 });
  };
  const struck = ({ cell, digit }) => {
    const [x, y] = placeOf(cell, digit, figure);
    return svg("path", { class: "removal", d: `M${x - 11} ${y + 11}v-22h22v22zl22 -22` });
  };
  return [because.map(disc), remove.filter(({ cell }) => !filled[cell]).map(struck)];
}

function digitPlace(cell, { box }) {
  const [x, y] = project(centreOf(cell));
  return [x, box ? y : y + 11];
}

function digitTexts(digits, kind, figure) {
  return Object.entries(digits).map(([cell, digit]) => {
    const [x, y] = digitPlace(cell, figure);
    return svg("text", { class: `digit ${kind}`, "data-at": cell, x, y }, `${digit}`);
  });
}

function candidateTexts(candidates, step, figure) {
  const among = (list, cell, digit) => list.some((other) => other.cell === cell && other.digit === digit);
  const roleOf = (...it) => (among(step.remove, ...it) ? "removed" : among(step.because, ...it) ? "reasoned" : "");
  return candidates.flatMap(([cell, digits]) =>
    digits.map((digit) => {
      const [x, y] = placeOf(cell, digit, figure);
      return svg("text", { class: `candidate ${roleOf(cell, digit)}`, "data-at": cell, x, y }, `${digit}`);
    }),
  );
}

const NO_STEP = { place: [], remove: [], because: [] };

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
   * `entries` are the player's digits and `answers` ours. `shaded` cells get a tint, and `flags` an outline.
   * `arrowClass(arrow)` may single out an arrow.
   */
  draw(figure, { entries = {}, answers = {}, candidates = {}, step, flags = {}, shaded = [], arrowClass } = {}) {
    const { size, givens } = figure;
    if (size !== this.cursor.size) this.cursor.layOut(size, project);
    const gutter = this.#numbered ? GUTTER * size * CELL : 0;
    this.#root.setAttribute("viewBox", frameOf(size, gutter));
    step ??= NO_STEP;

    const placed = Object.fromEntries(step.place.map(({ cell, digit }) => [cell, digit]));
    const layers = { given: givens, answer: answers, entry: entries, placed };
    const filled = { ...placed, ...entries, ...answers, ...givens };
    const layerOf = (cell) => Object.keys(layers).find((layer) => cell in layers[layer]);
    const shownAs = (layer) => Object.fromEntries(Object.entries(filled).filter(([cell]) => layerOf(cell) === layer));
    const open = Object.entries(candidates).filter(([cell]) => !filled[cell]);
    const marked = cagesOf(figure).filter(({ mark }) => mark);
    const marks = Object.fromEntries(marked.map(({ cells, mark }) => [cells[0], printedMark(mark)]));
    const square = { width: size * CELL, height: size * CELL };

    fill(
      this.#drawing,
      this.#numbered && numbering(size, gutter),
      svg("rect", { class: "paper", ...square }),
      shaded.map((cell) => svg("path", { class: "shade", d: pathThrough(cornersOf(cell).map(project)) })),
      flagPaths(flags, project),
      lines(allBorders(size), "light"),
      lines(figure.heavy, "heavy"),
      svg("rect", { class: "heavy", ...square }),
      stepMarks({ ...step, because: [...step.because, ...step.place] }, figure, filled),
      arrowPaths(figure.arrows, project, arrowClass),
      Object.entries(marks).map(([cell, text]) => markText(cell, text)),
      Object.keys(layers).map((layer) => digitTexts(shownAs(layer), layer, figure)),
      svg("g", { class: !figure.box && size > 6 && "tight" }, candidateTexts(open, step, figure)),
    );
    this.cursor.label((cell) => [
      marks[cell] && `mark ${marks[cell]}`,
      filled[cell]
        ? `${layerOf(cell)} ${filled[cell]}`
        : candidates[cell] && `candidates ${candidates[cell].join(" ")}`,
      figure.arrows.some(({ circle }) => circle.includes(cell)) && "circle",
      figure.arrows.some(({ line }) => line.includes(cell)) && "on an arrow",
      ...flagsOn(flags, cell),
    ]);
  }
}
