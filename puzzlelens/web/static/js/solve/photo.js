// The photo, with each puzzle outlined and the answers that were asked for lying in their cells.

import { fill, svg } from "../dom.js";
import { arrowPaths } from "../grid/arrows.js";
import { CELL } from "../grid/board.js";
import { centreOf, pathThrough } from "../grid/cells.js";
import { Cursor } from "../grid/cursor.js";
import { flagPaths, flagsOn } from "../grid/flags.js";
import { flagsOf, toneOf } from "../status.js";
import { cellSideOf, lyingAt, meshBetween, outlineOf, through } from "./mesh.js";

const ZOOM_MARGIN = 0.6; // in cells
const BADGE = 0.024; // radius, as a share of the longer side that is showing

/** The reading's mesh, unless a correction has changed the number of cells. */
export function meshOf({ reading, figure }) {
  return reading.mesh.length === figure.size + 1 ? reading.mesh : meshBetween(reading.corners, figure.size);
}

function boundsOf(mesh, { width, height }) {
  const margin = ZOOM_MARGIN * cellSideOf(mesh);
  const along = (axis, limit) => {
    const values = mesh.flat().map((point) => point[axis]);
    return [Math.max(0, Math.min(...values) - margin), Math.min(limit, Math.max(...values) + margin)];
  };
  const [[left, right], [top, bottom]] = [along(0, width), along(1, height)];
  return [left, top, right - left, bottom - top];
}

function answerText(cell, digit, draft, project) {
  const [x, y] = centreOf(cell);
  // Beside a handwritten digit, rather than over it; and below a Calcudoku's mark.
  const [at, units] = draft.entries[cell]
    ? [[x + 0.3, y + 0.28], 2 * CELL]
    : [[x, draft.figure.box ? y : y + 0.1], CELL];
  return svg("text", { class: "digit answer", "data-at": cell, transform: lyingAt(project, at, units) }, `${digit}`);
}

function markings(draft, answers, withArrows) {
  const mesh = meshOf(draft);
  const project = through(mesh);
  const lines = svg(
    "g",
    {},
    svg("path", { class: `outline ${toneOf(draft.outcome.status)}`, d: `${pathThrough(outlineOf(mesh))}Z` }),
    flagPaths(flagsOf(draft.outcome), project),
    withArrows && arrowPaths(draft.figure.arrows, project),
  );
  lines.style.setProperty("--unit", cellSideOf(mesh) / CELL);
  return [lines, Object.entries(answers).map(([cell, digit]) => answerText(cell, digit, draft, project))];
}

export class Photo {
  #root;
  #onChoose;
  #image = svg("image", { preserveAspectRatio: "none" });
  #drawing = svg("g", { class: "drawing", "aria-hidden": "true" });
  #others = svg("g", { "aria-hidden": "true" });
  #laidOut = null;

  /** `onChoose(draft)` follows a click on a puzzle other than the chosen one. */
  constructor(root, { onChoose, ...handlers }) {
    [this.#root, this.#onChoose] = [root, onChoose];
    this.cursor = new Cursor(root, handlers);
    fill(root, this.#image, this.#drawing, this.#others, this.cursor.layer);
  }

  draw(photo, drafts, chosen, { answersOf, zoomed, withArrows }) {
    const { url, width, height } = photo;
    if (this.#image.getAttribute("href") !== url) {
      for (const [name, value] of Object.entries({ href: url, width, height })) this.#image.setAttribute(name, value);
    }
    const view = zoomed && chosen ? boundsOf(meshOf(chosen), photo) : [0, 0, width, height];
    this.#root.setAttribute("viewBox", view.join(" "));
    fill(
      this.#drawing,
      drafts.map((draft) => markings(draft, answersOf(draft), withArrows)),
      drafts.length > 1 && drafts.map((draft, index) => this.#badge(draft, index + 1, draft === chosen, view)),
    );
    fill(
      this.#others,
      drafts.map((draft) => draft !== chosen && this.#target(draft)),
    );
    this.cursor.layer.classList.toggle("gone", !chosen);
    if (chosen) this.#layOut(chosen, answersOf(chosen));
  }

  #layOut(draft, answers) {
    const mesh = meshOf(draft);
    if (mesh !== this.#laidOut) this.cursor.layOut(draft.figure.size, through((this.#laidOut = mesh)));
    this.cursor.layer.style.setProperty("--unit", cellSideOf(mesh) / CELL);
    const flags = flagsOf(draft.outcome);
    this.cursor.label((cell) => [answers[cell] && `answer ${answers[cell]}`, ...flagsOn(flags, cell)]);
  }

  #target(draft) {
    const d = pathThrough(outlineOf(meshOf(draft)));
    return svg("path", { class: "other", d, onclick: () => this.#onChoose(draft) });
  }

  #badge(draft, number, isChosen, [, , width, height]) {
    const scale = (BADGE * Math.max(width, height)) / 10;
    // A little outside the corner, clear of the first mark.
    const transform = `translate(${draft.reading.corners[0]}) scale(${scale}) translate(-6 -6)`;
    const parts = [svg("circle", { r: 10 }), svg("text", {}, `${number}`)];
    return svg("g", { class: isChosen ? "badge chosen" : "badge", transform }, parts);
  }
}
