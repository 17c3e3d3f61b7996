// The photo's crop of a grid, which stands beside our redrawing with the same cell picked out.

import { $, fill, svg } from "../dom.js";
import { NO_MARGINS, boxOf, frameOf } from "../grid/board.js";
import { centreOf, project } from "../grid/cells.js";
import { Cursor } from "../grid/cursor.js";
import { flagPaths } from "../grid/flags.js";
import { gridOf } from "../grid/grid.js";
import { figureRead } from "./figure.js";

export class Crop {
  #image = svg("image", { preserveAspectRatio: "none" });
  #flags = svg("g", { class: "drawing" });
  #cursor;
  #whole = null;

  constructor(onPick) {
    this.#cursor = new Cursor($("crop"), { onPick });
    $("crop").removeAttribute("tabindex"); // the redrawing takes the keys for both
    fill($("crop"), this.#image, this.#flags, this.#cursor.layer);
  }

  /** The reading's `crop_margin`, if it has one, is [left, top, right, bottom] in cells of the grid as it was read. */
  draw(reading, grid, cell, flags) {
    const { crop, crop_margin: margins = NO_MARGINS } = reading;
    $("editor").classList.toggle("without-crop", !crop);
    this.#whole = null;
    if (!crop) return;
    const scale = grid.width / gridOf(figureRead(reading)).width;
    const box = boxOf(
      grid,
      margins.map((cells) => cells * scale),
    );
    if (this.#image.getAttribute("href") !== crop) this.#image.setAttribute("href", crop);
    ["x", "y", "width", "height"].forEach((name, index) => this.#image.setAttribute(name, box[index]));
    this.#whole = margins.some(Boolean) ? box : frameOf(box);
    if (grid !== this.#cursor.grid) this.#cursor.layOut(grid, project);
    this.#cursor.moveTo(cell);
    fill(this.#flags, flagPaths(flags, project));
  }

  /** Show what the redrawing's viewport does. On a phone only some rows fit: those round the cursor. */
  follow({ factor, box }) {
    if (!this.#whole) return;
    const view = factor > 1 ? box : this.#whole;
    $("crop").setAttribute("viewBox", view.join(" "));
    const frame = $("crop-window");
    const share = (project(centreOf(this.#cursor.cell))[1] - view[1]) / view[3];
    frame.scrollTo({ top: share * frame.scrollHeight - frame.clientHeight / 2 });
  }
}
