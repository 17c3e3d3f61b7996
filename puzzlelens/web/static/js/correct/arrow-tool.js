// Drawing and deleting arrows, by click, by drag or by keyboard.

import { $, fill, html, pointIn } from "../dom.js";
import { CELL } from "../grid/board.js";
import { cellAt } from "../grid/cells.js";
import { withArrow, withoutArrow } from "./edits.js";
import { Pen } from "./pen.js";

const DRAG_REACH = 0.4; // cells from a centre: under a half, so that a diagonal stroke misses the cells beside it

const cellsOf = ({ circle, line }) => [...circle, ...line];

export class ArrowTool {
  pen = null;
  #editor;
  #pressed = null; // the cell in which a pointer went down, and whether it has left it

  constructor(editor, root) {
    this.#editor = editor;
    $("arrow-draw").addEventListener("click", () => this.#start());
    $("arrow-width").addEventListener("change", () => this.#start());
    $("arrow-finish").addEventListener("click", () => this.#finish());
    $("arrow-cancel").addEventListener("click", () => this.#stop());
    root.addEventListener("pointerdown", (event) => this.#press(event.target.dataset.cell));
    root.addEventListener("pointermove", (event) => this.#drag(pointIn(root, event)));
    addEventListener("pointerup", () => this.#release());
  }

  get #figure() {
    return this.#editor.draft.figure;
  }

  /** The arrows through the cell under the cursor. */
  get chosen() {
    return this.pen ? [] : this.#figure.arrows.filter((arrow) => cellsOf(arrow).includes(this.#editor.cell));
  }

  key({ key, shiftKey }) {
    const whileDrawing = {
      " ": () => this.#reach(this.#editor.cell),
      Enter: () => this.#finish(),
      Escape: () => this.#stop(),
    };
    const [first] = this.chosen;
    const otherwise = { a: () => this.#start(), Delete: shiftKey && first && (() => this.#delete(first)) };
    const action = this.#figure.box && (this.pen ? whileDrawing : otherwise)[key === "A" ? "a" : key];
    if (action) action();
    return Boolean(action);
  }

  draw() {
    $("arrow-tools").hidden = !this.#figure.box || Boolean(this.pen);
    $("edit-keys").hidden = Boolean(this.pen);
    $("arrow-drawing").hidden = !this.pen;
    $("arrow-instruction").textContent = this.pen?.instruction ?? "";
    $("arrow-finish").disabled = !this.pen?.line.length;
    const remover = (arrow) =>
      html("button", { onclick: () => this.#delete(arrow) }, `Delete ${arrow.circle[0]} → ${arrow.line.at(-1)}`);
    fill($("arrow-list"), this.chosen.map(remover));
  }

  #start() {
    if (!this.pen) $("arrow-width").value = 1;
    this.pen = new Pen(Number($("arrow-width").value), this.#figure.arrows);
    this.#editor.resume();
  }

  #stop() {
    this.pen = null;
    this.#editor.resume();
  }

  #reach(cell) {
    this.pen.reach(cell);
    this.#editor.goTo(cell);
  }

  #finish() {
    const { arrow } = this.pen;
    if (!arrow.line.length) return;
    const isNew = !this.#figure.arrows.some((other) => `${cellsOf(other)}` === `${cellsOf(arrow)}`);
    if (isNew) this.#editor.draft.correct(withArrow(this.#figure, arrow), cellsOf(arrow));
    this.#stop();
  }

  #delete(arrow) {
    this.#editor.draft.correct(withoutArrow(this.#figure, arrow), cellsOf(arrow));
    this.#editor.resume();
  }

  #press(cell) {
    if (!this.pen || !cell) return;
    this.#pressed = { cell, finishes: cell === this.pen.line.at(-1) };
    this.#reach(cell);
  }

  #drag(point) {
    if (!this.pen || !this.#pressed) return;
    const [x, y] = point.map((value) => value / CELL);
    const inside = Math.min(x, y) > 0 && Math.max(x, y) < this.#figure.size;
    const cell = cellAt(Math.floor(y), Math.floor(x));
    if (!inside || cell === this.#pressed.cell || Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) > DRAG_REACH) return;
    this.#pressed = { cell, finishes: true };
    this.#reach(cell);
  }

  /** A drag ends the arrow where it stops, and so does a second click on its head. */
  #release() {
    if (this.pen && this.#pressed?.finishes) this.#finish();
    this.#pressed = null;
  }
}
