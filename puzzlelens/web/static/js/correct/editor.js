// The editor that Correct and Review share: the crop, our redrawing, and the tools that change it.

import { $, fill, svg } from "../dom.js";
import { Board, NO_MARGINS } from "../grid/board.js";
import { borderOf } from "../grid/cells.js";
import { gridOf } from "../grid/grid.js";
import { historyKey } from "../history.js";
import { typeDigit } from "../keypad.js";
import { flagsOf, remarkOn, showNotes, showStatus } from "../status.js";
import { ClueTool } from "./clue-tool.js";
import { Crop } from "./crop.js";
import { ERASE, symbolOf, typesIn, withBorderSwitched, withRule } from "./edits.js";
import { hasMarks } from "./figure.js";
import { listGrids, showGrid } from "./grid-choice.js";
import { borderTargets, keysFor, placeTarget } from "./keys.js";
import { listSwitches, setSwitches } from "./switches.js";
import { Typing } from "./typing.js";

const CLEARANCE = 12; // pixels, between the cursor and what is pinned to the screen's edges

class Editor {
  draft = null;
  #crop = new Crop((cell) => this.goTo(cell));
  #board = new Board($("redrawing"), {
    zoomButton: $("edit-zoom"),
    onMove: () => this.#moved(),
    onPick: () => this.#moved(),
    onView: () => this.#crop.follow(this.#board.viewport),
  });
  #typing = new Typing(this);
  #clues;
  #borders = svg("g", { class: "borders", "aria-hidden": "true" });
  #places = svg("g", { class: "places", "aria-hidden": "true" });
  #keys = null; // what the keypad was laid out for, as JSON
  #redraw = () => this.#draw();

  /** Take the server's tables, before any draft is opened. */
  start({ grids, tools, rules }) {
    this.#clues = new ClueTool(this, $("redrawing"), tools);
    $("redrawing").append(this.#borders, this.#places);
    // On the press, since a pen that is put down by the same press is gone when the click comes.
    let takesClick = false;
    this.#borders.addEventListener("pointerdown", () => (takesClick = !this.#clues.pen));
    this.#borders.addEventListener("click", ({ target }) => takesClick && this.#switchBorder(target.dataset.border));
    listGrids(grids, async (edit) => (await this.commit()) && this.#correct(edit(this.draft.figure), []));
    listSwitches($("edit-switches"), rules);
    $("edit-switches").addEventListener("change", ({ target }) => {
      this.#correct(withRule(this.draft.figure, target.value, target.checked), []);
    });
    $("edit-undo").addEventListener("click", () => this.#travel("undo"));
    $("edit-redo").addEventListener("click", () => this.#travel("redo"));
    addEventListener("beforeunload", (event) => this.#clues.isPending && event.preventDefault());
  }

  get #grid() {
    return gridOf(this.draft.figure);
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
    this.goTo(this.#flaggedCells()[0] ?? this.#grid.cells[0]);
  }

  /**
   * Put a clue that is still being drawn or changed into the draft. Call it before the draft is saved or left. It
   * promises false if the clue cannot be finished; the editor then says why.
   */
  commit() {
    return this.#clues.commit();
  }

  goTo(cell) {
    if (this.#grid.has(cell)) this.#board.cursor.moveTo(cell);
    if (!this.#clues.pen) this.#board.reveal([this.cell]);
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
    else if (this.#typeDigit(key) || this.#clues.key(event)) return true;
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
    if (!this.#clues.pen) this.#revealCursor();
  }

  /** On a phone the photo is pinned to the top of the screen and the keys to its bottom. The cursor stays between. */
  #revealCursor() {
    if (getComputedStyle($("dock")).position !== "sticky") return;
    const { top, bottom } = this.#board.cursor.bounds;
    const photo = $("crop-figure");
    const above = top - CLEARANCE - photo.offsetHeight - parseFloat(getComputedStyle(photo).top);
    const below = bottom + CLEARANCE - (innerHeight - $("dock").offsetHeight);
    scrollBy(0, above < 0 ? above : Math.max(0, below));
  }

  /** Whether the character was taken as a digit of the grid. A symbol comes before a shortcut with the same letter. */
  #typeDigit(character) {
    if (this.#clues.pen || this.#typing.takesMark) return false;
    return typeDigit(character, this.#grid, (digit) => this.#typing.enter(digit));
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
    const { tile, key } = this.draft.figure;
    const other = this.#grid.beside(this.cell, side);
    if (other && tile && !key && !this.#clues.pen) this.#switchBorder(borderOf(this.cell, other));
  }

  #switchBorder(border) {
    this.#correct(withBorderSwitched(this.draft.figure, border), border.split("|"));
  }

  #drawKeys(figure, pen) {
    const { size, grids, symbols, tile, key } = figure;
    // Where each digit is one of 1 to 9, the keys of a mark serve for handwriting too, and so need not change.
    const marks = hasMarks(figure) && !key && ((size < 10 && !symbols) || this.#typing.takesMark);
    const wanted = { marks, numbers: marks || Boolean(pen), borders: Boolean(tile) && !pen && !key };
    $("edit-keys").hidden = Boolean(pen) && !pen.tool.takes_total;
    $("edit-layers").hidden = Boolean(pen || key);
    this.#borders.classList.toggle("gone", !wanted.borders && !this.#clues.takesBorders);
    const keys = JSON.stringify([wanted, size, grids, symbols]);
    if (keys === this.#keys) return;
    this.#keys = keys;
    const actions = {
      type: (symbol) => this.#typeDigit(symbol) || this.#type(symbol),
      enter: (digit) => this.#typing.enter(digit),
      switchSide: (side) => this.#switchSide(side),
    };
    fill($("edit-keys"), keysFor(this.#grid, wanted, actions));
    fill(this.#borders, borderTargets(this.#grid));
  }

  #drawBoard(flags) {
    const { figure, drawing, handwriting, reading } = this.draft;
    if (this.#grid !== this.#board.cursor.grid) this.#board.draw(drawing); // brings the cursor inside the grid
    const { pen, cells, shapes, named, places } = this.#clues;
    const shaded = hasMarks(figure) && this.#typing.layer === "print" ? this.#typing.printCells : cells;
    const margins = (drawing.margins ?? NO_MARGINS).map((cells) => Math.max(cells, places.length && 1));
    this.#board.draw(
      { ...drawing, margins, shapes: [...drawing.shapes, ...shapes], clues: [...drawing.clues, ...named] },
      { ...handwriting, answers: figure.key, flags, shaded },
    );
    // Targets that were replaced between a press and its release would get no click.
    if (`${places}` !== this.#places.dataset.places) fill(this.#places, places.map(placeTarget));
    this.#places.dataset.places = places;
    $("redrawing").classList.toggle("with-pen", Boolean(pen));
    this.#crop.draw(reading, this.#grid, this.cell, flags);
    this.#crop.follow(this.#board.viewport);
  }

  #draw() {
    const { figure, outcome, remarks, handwriting, history, reading } = this.draft;
    this.#drawBoard(flagsOf(remarks));
    this.#drawKeys(figure, this.#clues.pen);
    this.#clues.draw();
    this.#typing.draw();

    $("editor").dataset.tile = figure.key ? "key" : (figure.tile ?? "box");
    showGrid(figure);
    setSwitches($("edit-switches"), typesIn(figure));
    $("edit-colour").hidden = !figure.clues.some(({ head }) => head);
    $("edit-rule-text").textContent = reading.rule_text ?? "";
    $("handwriting-note").hidden = !Object.keys({ ...handwriting.entries, ...handwriting.candidates }).length;
    $("partial-note").hidden = outcome.status !== "unsupported";
    $("partial-note").textContent =
      reading.partial || this.draft.isCorrected ? ", which is partial" : ": none was made";
    showStatus($("edit-status"), outcome);
    const actions = { goTo: (cell) => this.goTo(cell), afterSettling: () => this.#nextFlagged() };
    showNotes($("edit-notes"), remarks, actions);
    showNotes($("edit-here"), this.#clues.pen ? {} : remarkOn(remarks, this.cell), actions);
    $("edit-undo").disabled = !history.canUndo && !this.#clues.isPending;
    $("edit-redo").disabled = !history.canRedo || this.#clues.isPending;
  }
}

export const editor = new Editor();
