// A grid that can be pointed at, walked by arrow keys and read aloud, whether it is drawn or photographed.

import { fill, svg } from "../dom.js";
import { cornersOf, pathThrough, range, rowOf } from "./cells.js";

const INSET = 0.06; // in cells: keeps the cursor off the borders, which it must not hide

export class Cursor {
  cell = "r1c1";
  grid = null;
  layer = svg("g", { class: "cells" });
  #outline = svg("path", { class: "cursor" });
  #root;
  #project;
  #onMove;

  /** `root` is the element that takes the focus. `onMove(cell)` follows a key, and `onPick(cell)` a click. */
  constructor(root, { onMove = () => {}, onPick = () => {} }) {
    [this.#root, this.#onMove] = [root, onMove];
    root.setAttribute("role", "grid");
    root.setAttribute("tabindex", "0");
    this.layer.addEventListener("click", ({ target }) => {
      if (!target.dataset.cell) return;
      this.moveTo(target.dataset.cell);
      onPick(this.cell);
    });
  }

  /** Lay out the cells. `project` takes a point of the grid to the drawing. */
  layOut(grid, project) {
    [this.grid, this.#project] = [grid, project];
    const target = (cell) =>
      svg("path", { role: "gridcell", id: this.#idOf(cell), "data-cell": cell, d: this.#shapeOf(cell, 0) });
    const rowAt = (row) => svg("g", { role: "row" }, grid.cells.filter((cell) => rowOf(cell) === row).map(target));
    fill(this.layer, range(grid.height).map(rowAt), this.#outline);
    this.moveTo(grid.has(this.cell) ? this.cell : grid.cells[0]);
  }

  /** Say what each cell holds, for a screen reader. `describe(cell)` gives phrases, of which any may be empty. */
  label(describe) {
    for (const target of this.layer.querySelectorAll("[data-cell]")) {
      const { cell } = target.dataset;
      target.setAttribute("aria-label", [cell, ...describe(cell)].filter(Boolean).join(", "));
    }
  }

  moveTo(cell) {
    this.cell = cell;
    this.#outline.setAttribute("d", this.#shapeOf(cell, INSET));
    this.#root.setAttribute("aria-activedescendant", this.#idOf(cell));
  }

  /** Where it is on the screen. */
  get bounds() {
    return this.#outline.getBoundingClientRect();
  }

  focus() {
    this.#root.focus({ preventScroll: true });
  }

  /** Move by an arrow key; false for any other key. */
  key({ key }) {
    if (!key.startsWith("Arrow")) return false;
    this.moveTo(this.grid.after(this.cell, key.replace("Arrow", "")) ?? this.cell);
    this.focus();
    this.#onMove(this.cell);
    return true;
  }

  #idOf(cell) {
    return `${this.#root.id}-${cell}`;
  }

  #shapeOf(cell, inset) {
    return `${pathThrough(cornersOf(cell, inset).map(this.#project))}Z`;
  }
}
