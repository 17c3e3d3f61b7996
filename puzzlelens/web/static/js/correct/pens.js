// A clue while it is being drawn. There is one pen for each geometry: cell, edge, path, region and outside.

import { cellAt, centreOf, columnOf, inOrder, range, rowOf, shifted } from "../grid/cells.js";
import { gridOf } from "../grid/grid.js";

const LONGEST_TOTAL = 3; // digits

/** The cells after `from` up to `to`, if a straight or diagonal line joins them. */
function strokeBetween(from, to) {
  const [down, across] = [rowOf(to) - rowOf(from), columnOf(to) - columnOf(from)];
  if (down && across && Math.abs(down) !== Math.abs(across)) return [];
  const at = (step) => cellAt(rowOf(from) + step * Math.sign(down), columnOf(from) + step * Math.sign(across));
  return range(Math.max(Math.abs(down), Math.abs(across)), 1).map(at);
}

const areNeighbours = (a, b) => Math.abs(rowOf(a) - rowOf(b)) + Math.abs(columnOf(a) - columnOf(b)) === 1;

/**
 * Every pen has `instruction`, `isComplete` and `reach(cell, isDrag)`. That takes in a cell which was clicked or
 * dragged to, and says whether the clue is finished if the pointer is lifted there.
 */
class Pen {
  #isTyping = false;

  /** `tool` is a row of the server's table, and `start` is a clue to begin from. */
  constructor(tool, figure, start = null) {
    [this.tool, this.grid] = [tool, gridOf(figure)];
    /** The figure's other clues of this type. */
    this.others = figure.clues.filter((clue) => clue !== start && clue.type === tool.fixed.type);
    [this.cells, this.total] = [start?.cells ?? [], start?.total ?? null];
  }

  get clue() {
    const { fixed, takes_total: takesTotal, is_ordered: isOrdered } = this.tool;
    return {
      ...fixed,
      cells: isOrdered ? this.cells : inOrder(this.cells),
      ...(takesTotal && { total: this.total }),
    };
  }

  get isComplete() {
    return this.cells.length > 0;
  }

  get canReverse() {
    return this.tool.is_ordered && !this.tool.fixed.head && this.isComplete;
  }

  /** The points of a line that shows the order of its cells. */
  get line() {
    return this.cells.map(centreOf);
  }

  reverse() {
    if (this.canReverse) this.cells = this.cells.toReversed();
  }

  /** The first digit replaces the total, and later ones extend it. Null erases it. */
  type(digit) {
    const before = this.#isTyping ? `${this.total ?? ""}` : "";
    this.total = digit === null ? null : Number((before + digit).slice(0, LONGEST_TOTAL));
    this.#isTyping = true;
  }

  /** The next digit begins another total. */
  endTotal() {
    this.#isTyping = false;
  }
}

class CellPen extends Pen {
  instruction = "Choose the cell.";

  reach(cell) {
    this.cells = [cell];
    return true;
  }
}

class EdgePen extends Pen {
  get instruction() {
    if (this.isComplete) return "Finish, or choose two other cells.";
    if (this.tool.is_ordered) return this.cells.length ? "Choose the greater cell." : "Choose the smaller cell.";
    return this.cells.length ? "Choose the cell on its other side." : "Choose the border, or the two cells.";
  }

  get isComplete() {
    return this.cells.length === 2;
  }

  reach(cell, isDrag) {
    // A drag may have crossed a wrong neighbour on its way.
    const [first] = isDrag || !this.isComplete ? this.cells : [];
    this.cells = first && areNeighbours(first, cell) ? [first, cell] : [cell];
    return this.isComplete;
  }
}

/** A path starts with a head: an arrow's circle or pill, or else its first cell. */
class PathPen extends Pen {
  get #width() {
    return this.tool.fixed.head ?? 1;
  }

  get #head() {
    return this.cells.slice(0, this.#width);
  }

  get instruction() {
    if (!this.cells.length) return "Choose the cell where it starts.";
    if (this.cells.length < this.#width) return "Choose the pill’s next cell.";
    return this.isComplete ? "Go on, or finish here." : "Choose the cells along the line.";
  }

  get isComplete() {
    return this.cells.length > this.#width;
  }

  /** Draw on to a cell, or back to one that is on the path. A drag ends it, and so does a second click on its end. */
  reach(cell, isDrag) {
    const wasAtEnd = this.isComplete && cell === this.cells.at(-1);
    if (!this.cells.length) this.#begin(cell);
    else if (this.cells.includes(cell))
      this.cells = this.cells.slice(0, Math.max(this.#width, this.cells.indexOf(cell) + 1));
    else if (this.cells.length < this.#width) this.#widen(cell);
    else this.#lengthen(cell);
    return this.isComplete && (isDrag || wasAtEnd);
  }

  /** Starting in the pill of another clue takes the whole of that pill. */
  #begin(cell) {
    const { fixed } = this.tool;
    const known = this.others.find(({ cells, head }) => cells.slice(0, head ?? 0).includes(cell));
    if (known) this.tool = { ...this.tool, fixed: { ...fixed, head: known.head } };
    this.cells = known ? known.cells.slice(0, known.head) : [cell];
  }

  #widen(cell) {
    const cells = inOrder([...this.cells, cell]);
    const isStraight = [rowOf, columnOf].some((along) => new Set(cells.map(along)).size === 1);
    if (isStraight && strokeBetween(cells[0], cells.at(-1)).length === cells.length - 1) this.cells = cells;
  }

  #lengthen(cell) {
    const strokes = (this.isComplete ? this.cells.slice(-1) : this.#head)
      .map((start) => strokeBetween(start, cell))
      .filter((cells) => cells.length && !cells.some((other) => this.cells.includes(other)));
    this.cells = [...this.cells, ...(strokes.sort((a, b) => a.length - b.length)[0] ?? [])];
  }
}

class RegionPen extends Pen {
  line = [];

  get instruction() {
    const choose = "Choose cells to add or remove";
    return this.tool.takes_total ? `${choose}, and type the total: ${this.total ?? "none"}` : `${choose}.`;
  }

  /** Cages may overlap, but seldom do. */
  get warning() {
    const shared = this.tool.takes_total && this.cells.find((cell) => this.others.some((o) => o.cells.includes(cell)));
    return shared && `${shared} is in another ${this.tool.label.toLowerCase()} too.`;
  }

  reach(cell, isDrag) {
    const others = this.cells.filter((other) => other !== cell);
    this.cells = isDrag || others.length === this.cells.length ? [...others, cell] : others;
    return false;
  }
}

/** A number outside the grid looks along a line of cells. Choosing its place again gives the next line from there. */
class OutsidePen extends Pen {
  #lines = this.grid.cells.flatMap((cell) => this.tool.steps.flatMap((step) => this.#lineFrom(cell, step)));
  #chosen = this.#lines.find(({ cells }) => `${cells}` === `${this.cells}`);

  get instruction() {
    if (!this.cells.length) return "Choose the number’s place outside the grid, or the cell next to it.";
    const turns = this.#lines.filter(({ place }) => this.isAt(place)).length > 1;
    return `Type the number: ${this.total ?? "none"}.${turns ? " Choose its place again to turn it." : ""}`;
  }

  get isComplete() {
    return this.cells.length > 0 && this.total !== null;
  }

  get canReverse() {
    return false;
  }

  get line() {
    return [...(this.#chosen ? [this.numberAt] : []), ...this.cells.map(centreOf)];
  }

  /** The point at which its number stands. */
  get numberAt() {
    return this.#chosen?.place.toReversed().map((along) => along + 0.5);
  }

  /** Everywhere that a number can stand, as [row, column]. */
  get places() {
    return this.#lines.map(({ place }) => place);
  }

  isAt(place) {
    return `${place}` === `${this.#chosen?.place}`;
  }

  reach(cell, isDrag) {
    this.#chooseNext(({ cells }) => (isDrag ? cells[0] === this.cells[0] && cells[1] === cell : cells[0] === cell));
    return false;
  }

  reachPlace(place) {
    this.#chooseNext((line) => `${line.place}` === `${place}`);
  }

  #chooseNext(fits) {
    const lines = this.#lines.filter(fits);
    this.#chosen = lines[(lines.indexOf(this.#chosen) + 1) % lines.length] ?? this.#chosen;
    this.cells = this.#chosen?.cells ?? this.cells;
  }

  /** A row or a column ends with its square, and a diagonal at the grid's edge. */
  #lineFrom(first, [down, across]) {
    const { grid } = this;
    if (grid.has(shifted(first, [-down, -across]))) return [];
    const longest = down && across ? grid.height : grid.size;
    const reach = range(longest).map((far) => shifted(first, [far * down, far * across]));
    const cells = reach.slice(0, [...reach, null].findIndex((cell) => !grid.has(cell)));
    return { cells, place: [rowOf(first) - down, columnOf(first) - across] };
  }
}

const PENS = { cell: CellPen, edge: EdgePen, path: PathPen, region: RegionPen, outside: OutsidePen };

export const penFor = (tool, figure, start) => new PENS[tool.geometry](tool, figure, start);
