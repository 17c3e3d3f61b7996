// The part of a large grid that is showing. A pinch or a button zooms it, and the keys beside it stay where they are.

import { Zoom } from "../zoom.js";

const LARGEST_PLAIN = 9; // cells along a side, up to which a phone needs no zoom
const CLOSE_CELLS = 8; // along a side, once the button has zoomed in

export class Viewport extends Zoom {
  #root;
  #button;
  #whole = null;
  #isLarge = false;
  #closeFactor = 1;

  /** The `button` zooms in on `focus()`, a point of the drawing, and out again. */
  constructor(root, button, focus, onChange = () => {}) {
    super(root, () => {
      button.ariaPressed = root.classList.toggle("zoomed", this.factor > 1);
      onChange();
    });
    [this.#root, this.#button] = [root, button];
    button.addEventListener("click", () => {
      if (!root.getClientRects().length) return; // the button serves another viewport just now
      this.by(this.factor > 1 ? 0 : this.#closeFactor);
      this.centreOn(focus());
    });
  }

  /** `whole` is the box that holds the grid, and `cell` the side of a cell. The zoom stays while they do. */
  frame(whole, grid, cell) {
    this.#isLarge = Boolean(grid) && Math.max(grid.width, grid.height) > LARGEST_PLAIN;
    this.#closeFactor = Math.max(...whole.slice(2)) / cell / CLOSE_CELLS;
    this.#button.hidden = !this.#root.classList.toggle("zoomable", this.#isLarge);
    if (`${whole}` !== this.#whole) this.reset(whole);
    this.#whole = `${whole}`;
    this.#button.ariaPressed = this.factor > 1; // it may serve another viewport too
  }

  /** A plain wheel scrolls the page, and so does one finger until the grid is zoomed. A pen keeps that finger. */
  takes({ type, ctrlKey }, pointers) {
    const pans = this.factor > 1 && !this.#root.classList.contains("with-pen");
    return this.#isLarge && (type === "wheel" ? ctrlKey : pointers > 1 || pans);
  }
}
