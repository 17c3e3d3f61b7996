// The photo, set upright, with each puzzle outlined and the answers that were asked for lying in their cells.

import { hasMarks } from "../correct/figure.js";
import { fill, svg } from "../dom.js";
import { CELL, centreOf, pathThrough } from "../grid/cells.js";
import { Cursor } from "../grid/cursor.js";
import { flagPaths, flagsOn } from "../grid/flags.js";
import { gridOf } from "../grid/grid.js";
import { drawShapes } from "../grid/shapes.js";
import { Viewport } from "../grid/viewport.js";
import { flagsOf, toneOf } from "../status.js";
import { answersOf } from "./answers.js";
import { boxAround, cellSideOf, clamped, lyingAt, meshBetween, outlineOf, through, turnOf, turned } from "./mesh.js";

const ZOOM_MARGIN = 0.6; // in cells
const BADGE = 0.024; // radius, as a share of the longer side that is showing

/** The reading's mesh, unless it has none or a correction has changed the number of cells. */
export function meshOf({ reading, figure }) {
  const [{ mesh, corners }, grid] = [reading, gridOf(figure)];
  return mesh?.length === grid.height + 1 && mesh[0].length === grid.width + 1 ? mesh : meshBetween(corners, grid);
}

/** The quarter turns that set a page upright. That is known only from a grid whose print was read. */
export function turnFor(drafts, chosen) {
  const upright = [chosen, ...drafts].find((draft) => draft?.puzzle || draft?.reading.solution);
  return upright ? turnOf(upright.reading.corners) : 0;
}

/** The clues' shapes, less the paper that they have under them. Boxes are no clues. */
const tracedShapes = ({ drawing, figure }) =>
  drawing.shapes.filter(({ role }) => role !== "paper" && (role !== "wall" || figure.tile));

/** Two opposite corners of the part of the photo that has the grid. */
function surroundingsOf(draft, { width, height }) {
  const mesh = meshOf(draft);
  const [left, top, across, down] = boxAround(mesh.flat(), 0);
  const margin = (ZOOM_MARGIN + Math.max(0, ...(draft.reading.crop_margin ?? []))) * cellSideOf(mesh);
  return [
    [left - margin, top - margin],
    [left + across + margin, top + down + margin],
  ].map(([x, y]) => [clamped(x, 0, width), clamped(y, 0, height)]);
}

function answerTexts(draft, project) {
  const { entries, candidates, unclear } = draft.handwriting;
  const room = 1 - Math.max(0, ...(draft.reading.gap ?? [])); // where the cells stand apart
  return Object.entries(answersOf(draft)).map(([cell, digit]) => {
    const [x, y] = centreOf(cell);
    // Beside the player's marks, rather than over them; and below a cage's mark.
    const [at, units] =
      entries[cell] || candidates[cell] || unclear.includes(cell)
        ? [[x + 0.3 * room, y + 0.28 * room], 2 * CELL]
        : [[x, hasMarks(draft.figure) ? y + 0.1 : y], CELL];
    const transform = lyingAt(project, at, units / room);
    return svg("text", { class: "digit answer", "data-at": cell, transform }, gridOf(draft.figure).symbol(digit));
  });
}

function markings(draft, traced) {
  const mesh = meshOf(draft);
  const project = through(mesh);
  const lines = svg(
    "g",
    {},
    svg("path", { class: `outline ${toneOf(draft.outcome.status)}`, d: `${pathThrough(outlineOf(mesh))}Z` }),
    flagPaths(flagsOf(draft.remarks), project),
    traced && drawShapes(tracedShapes(draft), project),
  );
  lines.style.setProperty("--unit", cellSideOf(mesh) / CELL);
  return [lines, answerTexts(draft, project)];
}

function badge({ reading }, number, isChosen, turn, [, , width, height]) {
  const scale = (BADGE * Math.max(width, height)) / 10;
  // A little outside the corner, clear of the first mark.
  const transform = `translate(${reading.corners[0]}) rotate(${-90 * turn}) scale(${scale}) translate(-6 -6)`;
  const parts = [svg("circle", { r: 10 }), svg("text", {}, `${number}`)];
  return svg("g", { class: isChosen ? "badge chosen" : "badge", transform }, parts);
}

export class Photo {
  #viewport;
  #onChoose;
  #sheet = svg("g"); // in the photo's own coordinates
  #image = svg("image", { preserveAspectRatio: "none" });
  #drawing = svg("g", { class: "drawing", "aria-hidden": "true" });
  #others = svg("g", { "aria-hidden": "true" });
  #laidOut = null;
  #middleOf = null; // of a cell of the chosen grid, once the photo is turned

  /** `onChoose(draft)` follows a click on a puzzle other than the chosen one. */
  constructor(root, { zoomButton, onChoose, onPick }) {
    this.#onChoose = onChoose;
    this.#viewport = new Viewport(root, zoomButton, () => this.#middleOf(this.cursor.cell));
    this.cursor = new Cursor(root, { onPick, onMove: (cell) => this.reveal([cell]) });
    fill(this.#sheet, this.#image, this.#drawing, this.#others, this.cursor.layer);
    fill(root, this.#sheet);
  }

  /** Bring cells into view, where the grid is zoomed. */
  reveal(cells) {
    this.#viewport.reveal(cells.map(this.#middleOf));
  }

  draw(photo, drafts, chosen, { zoomed, traced }) {
    const { url, width, height } = photo;
    if (this.#image.getAttribute("href") !== url) this.#image.setAttribute("href", url);
    for (const [name, value] of Object.entries({ width, height })) this.#image.setAttribute(name, value);
    const turn = turnFor(drafts, chosen);
    const whole = [
      [0, 0],
      [width, height],
    ];
    const view = boxAround(zoomed && chosen ? surroundingsOf(chosen, photo) : whole, turn);
    this.#viewport.frame(view, chosen && gridOf(chosen.figure), chosen && cellSideOf(meshOf(chosen)));
    this.#sheet.setAttribute("transform", `rotate(${90 * turn})`);
    fill(
      this.#drawing,
      drafts.map((draft) => markings(draft, traced)),
      drafts.length > 1 && drafts.map((draft, index) => badge(draft, index + 1, draft === chosen, turn, view)),
    );
    fill(
      this.#others,
      drafts.map((draft) => draft !== chosen && this.#target(draft)),
    );
    this.cursor.layer.classList.toggle("gone", !chosen);
    if (chosen) this.#layOut(chosen, turn);
  }

  #layOut(draft, turn) {
    const [mesh, grid] = [meshOf(draft), gridOf(draft.figure)];
    if (`${mesh}` !== this.#laidOut || grid !== this.cursor.grid) this.cursor.layOut(grid, through(mesh));
    this.#middleOf = (cell) => turned(through(mesh)(centreOf(cell)), turn);
    this.#laidOut = `${mesh}`;
    this.cursor.layer.style.setProperty("--unit", cellSideOf(mesh) / CELL);
    const [answers, flags] = [answersOf(draft), flagsOf(draft.remarks)];
    this.cursor.label((cell) => [answers[cell] && `answer ${grid.symbol(answers[cell])}`, ...flagsOn(flags, cell)]);
  }

  #target(draft) {
    const d = pathThrough(outlineOf(meshOf(draft)));
    return svg("path", { class: "other", d, onclick: () => this.#onChoose(draft) });
  }
}
