// Adding, changing and deleting clues, by click, by drag or by keyboard. The server's table says what types there are.

import { Problem } from "../api.js";
import { $, fill, html, pointIn } from "../dom.js";
import { CELL, cellAt, centreOf } from "../grid/cells.js";
import { gridOf } from "../grid/grid.js";
import { layoutOf } from "../grid/layout.js";
import { drawablePart } from "./drawing.js";
import { ERASE, isDigit, withClue, withoutClue } from "./edits.js";
import { takesClues } from "./figure.js";
import { penFor } from "./pens.js";

// In cells.
const DRAG_REACH = 0.4; // from a centre: under a half, so that a diagonal stroke misses the cells beside it
const LINE_WIDTH = 0.07;
const START_RADIUS = 0.13;
const NUMBER = { size: 0.42, drop: 0.15, radius: 0.42 };

const HALF_DRAWN = "Finish this clue first, or cancel it.";

const isMadeBy = (clue, { fixed }) => Object.entries(fixed).every(([key, value]) => clue[key] === value);
const drawAlike = (a, b) => a.geometry === b.geometry && a.fixed.head === b.fixed.head && `${a.steps}` === `${b.steps}`;

export class ClueTool {
  pen = null;
  #tools;
  #editor;
  #changing = null; // the clue that the pen will replace
  #refusal = "";
  #pressed = null; // the cell in which a pointer is down, and whether lifting it there finishes the clue

  constructor(editor, root, tools) {
    [this.#editor, this.#tools] = [editor, tools];
    fill(
      $("clue-type"),
      tools.map(({ label, rule }) => html("option", { title: rule }, label)),
    );
    $("clue-type").addEventListener("change", () => this.pen && this.#switchType());
    $("clue-add").addEventListener("click", () => this.#start());
    $("clue-reverse").addEventListener("click", () => this.#reverse());
    $("clue-finish").addEventListener("click", () => this.#finish());
    $("clue-cancel").addEventListener("click", () => this.#stop());
    root.addEventListener("pointerdown", (event) => this.#press(event.target.dataset));
    root.addEventListener("pointermove", (event) => this.#drag(pointIn(root, event)));
    root.addEventListener("click", ({ target }) => target.dataset.place && this.#choosePlace(target.dataset.place));
    addEventListener("pointerup", () => this.#release());
    addEventListener("pointercancel", () => (this.#pressed = null));
  }

  get #figure() {
    return this.#editor.draft.figure;
  }

  get #tool() {
    return this.#tools[$("clue-type").selectedIndex];
  }

  /** The clues in the cell under the cursor. A number outside the grid goes with the first cell of its line. */
  get #chosen() {
    if (this.pen || !takesClues(this.#figure)) return [];
    const ownCells = (clue) => (this.#isOutside(clue) ? clue.cells.slice(0, 1) : clue.cells);
    return this.#figure.clues.filter((clue) => ownCells(clue).includes(this.#editor.cell));
  }

  /** The places outside the grid that take a click: those with a number, and those where one like it could stand. */
  get places() {
    if (this.pen ? !this.pen.places : !takesClues(this.#figure)) return [];
    const clue = this.#figure.clues.find((each) => this.#isOutside(each));
    const pen = this.pen ?? (clue && penFor(this.#toolOf(clue), this.#figure));
    const places = [...(pen?.places ?? []), ...this.#editor.draft.drawing.outside.map(({ place }) => place)];
    return [...new Map(places.map((place) => [`${place}`, place])).values()];
  }

  /** Whether the pen holds work that is not in the figure yet. */
  get isPending() {
    return Boolean(this.pen?.cells.length || this.#changing);
  }

  /** The cells to pick out on the board. */
  get cells() {
    return this.pen?.cells ?? [...new Set(this.#chosen.flatMap(({ cells }) => cells))];
  }

  /** The line under the pen, with a dot where it starts, or else its number. */
  get shapes() {
    const points = this.pen?.line ?? [];
    const look = { role: "ink", class: "under-pen" };
    const start = { shape: "ring", first: points[0], last: points[0], radius: START_RADIUS, width: 0, ...look };
    const stroke = { shape: "stroke", points, width: LINE_WIDTH, is_round: true, ...look };
    if (!this.pen?.numberAt) return points.length ? [stroke, start] : [];
    const [x, y] = this.pen.numberAt;
    const text = `${this.pen.total ?? "?"}`;
    const number = { shape: "label", at: [x, y + NUMBER.drop], text, size: NUMBER.size, is_centred: true };
    return [stroke, { ...start, radius: NUMBER.radius }, { ...number, role: "paper", is_bold: true }];
  }

  /** Whether a click on a border means that border, and not a cell beside it. */
  get takesBorders() {
    return this.pen?.tool.geometry === "edge" && !this.pen.tool.is_ordered;
  }

  /** The figure's clues as a screen reader says them. */
  get named() {
    return this.#figure.clues.flatMap((clue) =>
      clue.cells.length ? { cells: clue.cells, name: this.#nameOf(clue) } : [],
    );
  }

  key({ key, shiftKey }) {
    const [first] = this.#chosen;
    const whileDrawing = {
      " ": () => this.#reach(this.#editor.cell, false) && this.#finish(),
      enter: () => this.#finish(),
      escape: () => this.#stop(),
      r: () => this.#reverse(),
    };
    const otherwise = {
      a: takesClues(this.#figure) && (() => this.#start()),
      c: first && (() => this.#change(first)),
      delete: shiftKey && first && (() => this.#delete(first)),
    };
    const action = (this.pen ? whileDrawing : otherwise)[key.toLowerCase()];
    if (action) action();
    return Boolean(action);
  }

  /** While a clue is being drawn, what is typed is its total. */
  type(symbol) {
    if (!this.pen.tool.takes_total || !(isDigit(symbol) || symbol === ERASE)) return;
    this.pen.type(symbol === ERASE ? null : symbol);
    this.#refusal = "";
    this.#editor.resume();
  }

  /** Offer the type of clue that the figure has already. */
  suggest() {
    const [clue] = this.#figure.clues.filter(({ cells }) => cells.length);
    if (clue) this.#select(clue);
  }

  /** Finish the clue under the pen, if any. Promises false if it cannot be finished, and then says why. */
  async commit() {
    if (!this.pen) return true;
    if (!this.isPending) this.#stop();
    else if (this.pen.isComplete) await this.#finish();
    else this.#refuse(HALF_DRAWN);
    return !this.pen;
  }

  /** Drop a clue that is half drawn. */
  reset() {
    [this.pen, this.#changing, this.#refusal] = [null, null, ""];
  }

  draw() {
    const { pen } = this;
    $("clue-tools").hidden = !takesClues(this.#figure);
    $("clue-add").hidden = Boolean(pen);
    $("clue-advice").hidden = $("clue-cancel").hidden = $("clue-finish").hidden = !pen;
    $("clue-reverse").hidden = !pen?.canReverse;
    $("clue-finish").disabled = !pen?.isComplete;
    $("clue-instruction").textContent = this.#refusal || [pen?.warning, pen?.instruction].filter(Boolean).join(" ");
    $("clue-advice").classList.toggle("bad", Boolean(this.#refusal || pen?.warning));
    const row = (clue) => {
      const name = this.#nameOf(clue);
      const button = (verb, onclick) =>
        html("button", { class: "small", "aria-label": `${verb}: ${name}`, onclick }, verb);
      const buttons = [button("Change", () => this.#change(clue)), button("Delete", () => this.#delete(clue))];
      return html("li", { class: "row" }, html("span", { class: "grow" }, name), buttons);
    };
    fill($("clue-list"), this.#chosen.map(row));
  }

  #toolOf(clue) {
    return this.#tools.find((tool) => isMadeBy(clue, tool));
  }

  #isOutside(clue) {
    return this.#toolOf(clue)?.geometry === "outside";
  }

  #select(clue) {
    $("clue-type").selectedIndex = this.#tools.indexOf(this.#toolOf(clue));
  }

  #nameOf(clue) {
    const { label, geometry, takes_total: takesTotal } = this.#toolOf(clue);
    const { cells, total = null } = clue;
    const place = ["edge", "path", "outside"].includes(geometry) ? `${cells[0]}–${cells.at(-1)}` : `at ${cells[0]}`;
    return `${label}${takesTotal && total !== null ? ` of ${total}` : ""} ${place}`;
  }

  #start(start = null) {
    [this.pen, this.#refusal] = [penFor(this.#tool, this.#figure, start), ""];
    this.#editor.resume();
    $("redrawing").scrollIntoView({ block: "nearest" }); // a finger on it now draws, and cannot scroll
  }

  #switchType() {
    this.#start(drawAlike(this.pen.tool, this.#tool) ? this.pen.clue : null);
  }

  #change(clue) {
    this.#select(clue);
    this.#changing = clue;
    this.#start(clue);
  }

  #stop() {
    this.reset();
    this.#editor.resume();
  }

  #refuse(reason) {
    this.#refusal = reason;
    this.#editor.resume();
    $("clue-advice").scrollIntoView({ block: "nearest" });
  }

  #reverse() {
    this.pen.reverse();
    this.#editor.resume();
  }

  #reach(cell, isDrag) {
    const finishes = this.pen.reach(cell, isDrag);
    this.pen.endTotal();
    this.#refusal = "";
    this.#editor.goTo(cell);
    return finishes;
  }

  /** Going on to another place finishes the number in hand, so that a whole margin can be typed in turn. */
  async #choosePlace(place) {
    const tool = this.pen?.tool;
    if (this.pen?.isComplete && !this.pen.isAt(place) && !(await this.commit())) return;
    const drawn = this.#editor.draft.drawing.outside.find((each) => `${each.place}` === place);
    const outside = this.#figure.clues.filter((clue) => this.#isOutside(clue));
    const clue = outside.find(({ type, cells }) => type === drawn?.type && `${cells}` === `${drawn.cells}`);
    if (clue && !this.pen?.isAt(place)) this.#change(clue);
    else {
      if (!tool) this.#select(outside[0]);
      if (!this.pen) this.#start();
      this.pen.reachPlace(place);
    }
    this.#editor.goTo(this.pen.cells[0]);
  }

  /** The server knows what shapes a type may have, so it is shown the clue first. */
  async #finish() {
    const { pen } = this;
    if (!pen.isComplete) return;
    const [{ clue }, changing] = [pen, this.#changing];
    const finished = () => withClue(withoutClue(this.#figure, changing), clue, this.#isOutside(clue));
    try {
      await layoutOf(drawablePart(finished()));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return pen === this.pen && this.#refuse(error.message);
    }
    if (pen !== this.pen) return;
    this.#editor.draft.correct(finished(), [...clue.cells, ...(changing?.cells ?? [])]);
    this.#stop();
  }

  #delete(clue) {
    this.#editor.draft.correct(withoutClue(this.#figure, clue), clue.cells);
    this.#editor.resume();
  }

  #press({ cell, border }) {
    if (!this.pen) return;
    if (border) {
      this.pen.cells = border.split("|");
      this.#pressed = { cell: this.pen.cells[0], finishes: true };
    } else if (cell) {
      this.#pressed = { cell, finishes: this.#reach(cell, false), isFirst: true };
    }
  }

  #drag(point) {
    if (!this.pen || !this.#pressed) return;
    const [x, y] = point.map((value) => value / CELL);
    const cell = cellAt(Math.floor(y), Math.floor(x));
    if (!gridOf(this.#figure).has(cell)) return;
    const [middleX, middleY] = centreOf(cell);
    if (cell === this.#pressed.cell || Math.hypot(x - middleX, y - middleY) > DRAG_REACH) return;
    // A drag out of a cell keeps that cell, though a click on it would have taken it out.
    if (this.#pressed.isFirst && !this.pen.cells.includes(this.#pressed.cell)) this.pen.reach(this.#pressed.cell, true);
    this.#pressed = { cell, finishes: this.#reach(cell, true) };
  }

  #release() {
    if (this.pen && this.#pressed?.finishes) this.#finish();
    this.#pressed = null;
  }
}
