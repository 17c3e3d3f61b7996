// The editor that Correct and Review share: the crop, our redrawing, and the tools that change it.

import { $, fill, html, svg } from "../dom.js";
import { Board } from "../grid/board.js";
import { allCells, beside, borderOf } from "../grid/cells.js";
import { historyKey } from "../history.js";
import { flagsOf, showNotes, showStatus } from "../status.js";
import { ClueTool } from "./clue-tool.js";
import { Crop } from "./crop.js";
import { ERASE, symbolOf, withBorderSwitched, withClue, withGrid, withoutClue } from "./edits.js";
import { hasMarks } from "./figure.js";
import { borderTargets, keysFor } from "./keys.js";
import { listSwitches, setSwitches } from "./switches.js";
import { Typing } from "./typing.js";

const gridKey = ({ size, box, tile, key }) => (key ? "key" : `${size} ${tile ?? box}`);

class Editor {
  draft = null;
  #board = new Board($("redrawing"), { onMove: () => this.#moved(), onPick: () => this.#moved() });
  #crop = new Crop((cell) => this.goTo(cell));
  #typing = new Typing(this);
  #clues;
  #borders = svg("g", { class: "borders", "aria-hidden": "true" });
  #keys = null; // what the keypad was laid out for, as JSON
  #redraw = () => this.#draw();

  /** Take the server's tables, before any draft is opened. */
  start({ grids, tools, rules }) {
    this.#clues = new ClueTool(this, $("redrawing"), tools);
    $("redrawing").append(this.#borders);
    // On the press, since a pen that is put down by the same press is gone when the click comes.
    let takesClick = false;
    this.#borders.addEventListener("pointerdown", () => (takesClick = !this.#clues.pen));
    this.#borders.addEventListener("click", ({ target }) => takesClick && this.#switchBorder(target.dataset.border));
    fill(
      $("grid-kind"),
      html("option", { value: "key", hidden: true, disabled: true }, "Answer key"),
      grids.map((grid) => html("option", { value: gridKey(grid) }, grid.label)),
    );
    $("grid-kind").addEventListener("change", async ({ target }) => {
      const grid = grids.find((each) => gridKey(each) === target.value);
      if (await this.commit()) this.#correct(withGrid(this.draft.figure, grid), []);
    });
    listSwitches($("edit-switches"), rules);
    $("edit-switches").addEventListener("change", ({ target }) => this.#switchRule(target.value));
    $("edit-undo").addEventListener("click", () => this.#travel("undo"));
    $("edit-redo").addEventListener("click", () => this.#travel("redo"));
    addEventListener("beforeunload", (event) => this.#clues.isPending && event.preventDefault());
  }

  get cell() {
    return this.#board.cursor.cell;
  }

  /** Show a draft, with the cursor on its first doubt; or, given null, nothing. */
  open(draft) {
    this.draft?.removeEventListener("change", this.#redraw);
    this.draft = draft;
    this.#clues.reset();
    this.#typing.reset();
    $("editor").classList.toggle("gone", !draft);
    if (!draft) return;
    draft.addEventListener("change", this.#redraw);
    this.#clues.suggest();
    this.#draw();
    this.goTo(this.#flaggedCells()[0] ?? "r1c1");
  }

  /**
   * Put a clue that is still being drawn or changed into the draft. Call it before the draft is saved or left. It
   * promises false if the clue cannot be finished; the editor then says why.
   */
  commit() {
    return this.#clues.commit();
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
    else if (this.#clues.key(event)) return true;
    else if (side) this.#switchSide(side);
    else if (this.#board.cursor.key(event)) return true;
    else if (symbolOf(key)) this.#type(symbolOf(key));
    else if (key === "Delete") this.#clues.pen ? this.#type(ERASE) : this.#typing.clear();
    else if (this.#clues.pen) return false;
    else if (key.toLowerCase() === "d") this.#nextFlagged();
    else if (key.toLowerCase() === "h") this.#typing.nextLayer();
    else if (this.#typing.isUnderWay && (key === "Enter" || key === "Escape")) this.#moved();
    else return false;
    return true;
  }

  /** The first cell of each doubt and repair, and each cell whose handwriting is unclear. */
  #flaggedCells() {
    const { doubts, repairs, unclear } = this.draft.remarks;
    return [...new Set([...doubts, ...repairs, ...unclear].flatMap(({ cells }) => cells.slice(0, 1)))];
  }

  #nextFlagged() {
    const cells = this.#flaggedCells();
    this.goTo(cells[(cells.indexOf(this.cell) + 1) % cells.length]);
  }

  #moved() {
    this.#typing.restart();
    this.#draw();
  }

  #type(symbol) {
    (this.#clues.pen ? this.#clues : this.#typing).type(symbol);
  }

  /** A clue under the pen is the latest change, so Undo takes back only that. */
  #travel(direction) {
    if (this.#clues.isPending && direction === "redo") return;
    const { isPending } = this.#clues;
    this.#clues.reset();
    if (!isPending) this.draft.travel(direction);
    this.#moved();
  }

  #correct(figure, cells) {
    this.draft.correct(figure, cells);
    this.#moved();
  }

  #switchSide(side) {
    const { size, tile, key } = this.draft.figure;
    const other = beside(this.cell, side, size);
    if (other && tile && !key && !this.#clues.pen) this.#switchBorder(borderOf(this.cell, other));
  }

  #switchBorder(border) {
    this.#correct(withBorderSwitched(this.draft.figure, border), border.split("|"));
  }

  #switchRule(type) {
    const { figure } = this.draft;
    const rule = figure.clues.find((clue) => clue.type === type);
    this.#correct(rule ? withoutClue(figure, rule) : withClue(figure, { type, cells: [] }), []);
  }

  #drawKeys(figure, pen) {
    const { size, tile, key } = figure;
    const marks = hasMarks(figure) && !key;
    const wanted = { size, marks, numbers: marks || Boolean(pen), borders: Boolean(tile) && !pen && !key };
    $("edit-keys").hidden = Boolean(pen) && !pen.tool.takes_total;
    $("edit-layers").hidden = Boolean(pen || key);
    this.#borders.classList.toggle("gone", !wanted.borders && !this.#clues.takesBorders);
    if (JSON.stringify(wanted) === this.#keys) return;
    this.#keys = JSON.stringify(wanted);
    fill($("edit-keys"), keysFor(wanted, this.#type.bind(this), this.#switchSide.bind(this)));
    fill(this.#borders, borderTargets(size));
  }

  #drawBoard(flags) {
    const { figure, drawing, handwriting, reading } = this.draft;
    if (figure.size !== this.#board.cursor.size) this.#board.draw(drawing); // brings the cursor inside the grid
    const { pen, cells, shapes, named } = this.#clues;
    const shaded = hasMarks(figure) && this.#typing.layer === "print" ? this.#typing.printCells : cells;
    this.#board.draw(
      { ...drawing, shapes: [...drawing.shapes, ...shapes], clues: [...drawing.clues, ...named] },
      { ...handwriting, answers: figure.key, flags, shaded },
    );
    $("redrawing").classList.toggle("with-pen", Boolean(pen));
    this.#crop.draw(reading, figure.size, this.cell, flags);
  }

  #draw() {
    const { figure, outcome, remarks, handwriting, history, reading } = this.draft;
    this.#drawBoard(flagsOf(remarks));
    this.#drawKeys(figure, this.#clues.pen);
    this.#clues.draw();
    this.#typing.draw();

    $("editor").dataset.tile = figure.key ? "key" : (figure.tile ?? "box");
    $("grid-kind").value = gridKey(figure);
    setSwitches(
      $("edit-switches"),
      figure.clues.map(({ type }) => type),
    );
    $("edit-colour").hidden = !figure.clues.some(({ head }) => head);
    $("edit-rule-text").textContent = reading.rule_text ?? "";
    $("handwriting-note").hidden = !Object.keys({ ...handwriting.entries, ...handwriting.candidates }).length;
    $("partial-note").hidden = outcome.status !== "unsupported";
    $("partial-note").textContent =
      reading.partial || this.draft.isCorrected ? ", which is partial" : ": none was made";
    showStatus($("edit-status"), outcome.status);
    showNotes($("edit-notes"), remarks, this.goTo.bind(this), this.resume.bind(this));
    $("edit-undo").disabled = !history.canUndo && !this.#clues.isPending;
    $("edit-redo").disabled = !history.canRedo || this.#clues.isPending;
  }
}

export const editor = new Editor();
