// The editor that Correct and Review share: the crop, our redrawing, and the tools that change it.

import { $, fill, html, icon, svg } from "../dom.js";
import { Board, project } from "../grid/board.js";
import { SIDES, allBorders, allCells, beside, borderOf, digitsOf, endsOf, pathThrough, range } from "../grid/cells.js";
import { OPERATORS, cageAt } from "../grid/figure.js";
import { historyKey } from "../history.js";
import { digitKeys, eraseKey, key } from "../keypad.js";
import { flagsOf, showNotes, showStatus } from "../status.js";
import { ArrowTool } from "./arrow-tool.js";
import { Crop } from "./crop.js";
import {
  ERASE,
  NO_OPERATOR,
  symbolOf,
  takesDigit,
  withBorderSwitched,
  withGrid,
  withTyped,
  withoutClue,
} from "./edits.js";

const CALCUDOKU_GRIDS = range(7, 3).map((size) => [size, null]);
const SUDOKU_GRIDS = [
  [2, 2],
  [2, 3],
  [3, 2],
  [2, 4],
  [4, 2],
  [3, 3],
].map((box) => [box[0] * box[1], box]);
const GRIDS = [...CALCUDOKU_GRIDS, ...SUDOKU_GRIDS];
const SIDE_NAMES = { Up: "top", Right: "right", Down: "bottom", Left: "left" };
const BORDER_END = 0.18; // cells at each end of a border that take no click, being as near to another

const gridName = ([size, box]) =>
  box ? `${size}×${size} Sudoku, ${box.join("×")} boxes` : `${size}×${size} Calcudoku`;

class Editor {
  draft = null;
  #board = new Board($("redrawing"), { onMove: () => this.#moved(), onPick: () => this.#moved() });
  #crop = new Crop((cell) => this.goTo(cell));
  #arrows = new ArrowTool(this, $("redrawing"));
  #borders = svg("g", { class: "borders", "aria-hidden": "true" });
  #typing = null; // names the run of keys that is retyping one mark
  #grid = null;
  #redraw = () => this.#draw();

  constructor() {
    $("redrawing").append(this.#borders);
    fill(
      $("grid-kind"),
      GRIDS.map((grid) => html("option", {}, gridName(grid))),
    );
    $("grid-kind").addEventListener("change", ({ target }) => {
      this.draft.correct(withGrid(this.draft.figure, ...GRIDS[target.selectedIndex]), []);
    });
    $("edit-undo").addEventListener("click", () => this.#travel("undo"));
    $("edit-redo").addEventListener("click", () => this.#travel("redo"));
  }

  get cell() {
    return this.#board.cursor.cell;
  }

  /** Show a draft, with the cursor on its first doubt; or, given null, nothing. */
  open(draft) {
    this.draft?.removeEventListener("change", this.#redraw);
    [this.draft, this.#arrows.pen] = [draft, null];
    $("editor").classList.toggle("gone", !draft);
    if (!draft) return;
    draft.addEventListener("change", this.#redraw);
    this.#draw();
    this.goTo(this.#flaggedCells()[0] ?? "r1c1");
  }

  goTo(cell) {
    if (allCells(this.draft.figure.size).includes(cell)) this.#board.cursor.moveTo(cell);
    this.resume();
  }

  /** Give the keys back to the grid. */
  resume() {
    this.#board.cursor.focus();
    this.#moved();
  }

  key(event) {
    const { key, shiftKey } = event;
    const side = shiftKey && key.startsWith("Arrow") && key.replace("Arrow", "");
    if (historyKey(event)) this.#travel(historyKey(event));
    else if (this.#arrows.key(event)) return true;
    else if (side) this.#switchSide(side);
    else if (this.#board.cursor.key(event)) return true;
    else if (this.#arrows.pen) return false;
    else if (symbolOf(key)) this.#type(symbolOf(key));
    else if (key === "Delete") this.draft.correct(withoutClue(this.draft.figure, this.cell), this.#clueCells());
    else if (key.toLowerCase() === "d") this.#nextFlagged();
    else if (this.#typing && (key === "Enter" || key === "Escape")) this.#moved();
    else return false;
    return true;
  }

  /** The first cell of each doubt and repair. */
  #flaggedCells() {
    const { doubts, repairs } = this.draft.outcome;
    return [...new Set([...doubts, ...repairs].flatMap(({ cells }) => cells.slice(0, 1)))];
  }

  #nextFlagged() {
    const cells = this.#flaggedCells();
    this.goTo(cells[(cells.indexOf(this.cell) + 1) % cells.length]);
  }

  /** The cells of the clue under the cursor. */
  #clueCells() {
    const { figure } = this.draft;
    return takesDigit(figure, this.cell) ? [this.cell] : cageAt(figure, this.cell).cells;
  }

  #moved() {
    this.#typing = null;
    this.#draw();
  }

  #travel(direction) {
    this.#typing = null;
    this.draft.travel(direction);
  }

  #type(symbol) {
    const figure = withTyped(this.draft.figure, this.cell, symbol, !this.#typing?.hasNumber);
    if (!figure) return;
    if (!takesDigit(this.draft.figure, this.cell)) {
      this.#typing ??= {};
      this.#typing.hasNumber ||= /\d/.test(symbol) || symbol === ERASE;
    }
    this.draft.correct(figure, this.#clueCells(), this.#typing);
  }

  #switchSide(side) {
    const { size, box } = this.draft.figure;
    const other = beside(this.cell, side, size);
    if (other && !box) this.#switchBorder(borderOf(this.cell, other));
  }

  #switchBorder(border) {
    this.#typing = null;
    this.draft.correct(withBorderSwitched(this.draft.figure, border), border.split("|"));
  }

  /** The keys and the borders' targets, which change only with the kind and size of the grid. */
  #layOut({ size, box }) {
    const type = (symbol) => this.#type(`${symbol}`);
    const operators = Object.entries(OPERATORS).map(([op, face]) => key(face, null, () => type(op)));
    const sides = Object.keys(SIDES).map((side) =>
      key(icon(SIDE_NAMES[side]), `Switch the ${SIDE_NAMES[side]} border`, () => this.#switchSide(side)),
    );
    const markKeys = [operators, key("?", "No operator is printed", () => type(NO_OPERATOR))];
    fill(
      $("edit-keys"),
      digitKeys(box ? range(size, 1) : [...range(9, 1), 0], type),
      !box && [markKeys, sides],
      eraseKey(() => type(ERASE)),
    );

    const target = (border) => {
      const [a, b] = endsOf(border);
      const near = (from, to) => from.map((value, axis) => value + (to[axis] - value) * BORDER_END);
      const d = pathThrough([near(a, b), near(b, a)].map(project));
      return svg("path", { "data-border": border, d, onclick: () => this.#switchBorder(border) });
    };
    fill(this.#borders, !box && allBorders(size).map(target));
    $("editor").dataset.kind = box ? "sudoku" : "calcudoku";
  }

  #draw() {
    const { figure, outcome, entries, history, reading } = this.draft;
    const grid = gridName([figure.size, figure.box]);
    if (grid !== this.#grid) this.#layOut(figure);
    $("grid-kind").value = this.#grid = grid;
    if (figure.size !== this.#board.cursor.size) this.#board.draw(figure); // brings the cursor inside the grid
    if (!figure.box) this.#arrows.pen = null;

    const { pen, chosen } = this.#arrows;
    const drawn = pen?.circle.length ? [pen.arrow] : [];
    const flags = flagsOf(outcome);
    const arrowClass = (arrow) => ([...chosen, ...drawn].includes(arrow) ? "chosen" : "");
    const shaded = figure.box ? [] : this.#clueCells();
    const answers = outcome.status === "answer-key" ? digitsOf(outcome.solution) : {};
    this.#board.draw(
      { ...figure, arrows: [...figure.arrows, ...drawn] },
      { entries, answers, flags, shaded, arrowClass },
    );
    $("redrawing").classList.toggle("with-pen", Boolean(pen));
    this.#crop.draw(reading.crop, figure.size, this.cell, flags);
    this.#arrows.draw();

    $("handwriting-note").hidden = !Object.keys(entries).length;
    showStatus($("edit-status"), outcome.status);
    showNotes(
      $("edit-notes"),
      outcome,
      (cell) => this.goTo(cell),
      () => this.resume(),
    );
    $("edit-undo").disabled = !history.canUndo;
    $("edit-redo").disabled = !history.canRedo;
  }
}

export const editor = new Editor();
