// The photo's crop of a grid, which stands beside our redrawing with the same cell picked out.

import { $, fill, svg } from "../dom.js";
import { frameOf, project } from "../grid/board.js";
import { CELL, rowOf } from "../grid/cells.js";
import { Cursor } from "../grid/cursor.js";
import { flagPaths } from "../grid/flags.js";
import { figureRead } from "./figure.js";

const NO_MARGIN = [0, 0, 0, 0];

const sizeRead = (reading) => figureRead(reading).size;

export class Crop {
  #image = svg("image", { preserveAspectRatio: "none" });
  #flags = svg("g", { class: "drawing" });
  #cursor;

  constructor(onPick) {
    this.#cursor = new Cursor($("crop"), { onPick });
    $("crop").removeAttribute("tabindex"); // the redrawing takes the keys for both
    fill($("crop"), this.#image, this.#flags, this.#cursor.layer);
  }

  /** The reading's `crop_margin`, if it has one, is [left, top, right, bottom] in cells of the grid as it was read. */
  draw(reading, size, cell, flags) {
    const { crop, crop_margin: margin = NO_MARGIN } = reading;
    $("editor").classList.toggle("without-crop", !crop);
    if (!crop) return;
    const [left, top, right, bottom] = margin.map((cells) => (cells * CELL * size) / sizeRead(reading));
    const box = { x: -left, y: -top, width: left + size * CELL + right, height: top + size * CELL + bottom };
    if (this.#image.getAttribute("href") !== crop) this.#image.setAttribute("href", crop);
    for (const [name, value] of Object.entries(box)) this.#image.setAttribute(name, value);
    $("crop").setAttribute("viewBox", margin.some(Boolean) ? Object.values(box).join(" ") : frameOf(size));
    if (size !== this.#cursor.size) this.#cursor.layOut(size, project);
    this.#cursor.moveTo(cell);
    fill(this.#flags, flagPaths(flags, project));
    // On a phone only some rows fit above the redrawing: those round the cursor.
    const frame = $("crop-window");
    const share = (top + (rowOf(cell) + 0.5) * CELL) / box.height;
    frame.scrollTo({ top: share * frame.scrollHeight - frame.clientHeight / 2 });
  }
}
