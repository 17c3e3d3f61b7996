// The photo's crop of a grid, which stands beside our redrawing with the same cell picked out.

import { $, fill, svg } from "../dom.js";
import { CELL, frameOf, project } from "../grid/board.js";
import { rowOf } from "../grid/cells.js";
import { Cursor } from "../grid/cursor.js";
import { flagPaths } from "../grid/flags.js";

export class Crop {
  #image = svg("image", { preserveAspectRatio: "none" });
  #flags = svg("g", { class: "drawing" });
  #cursor;

  constructor(onPick) {
    this.#cursor = new Cursor($("crop"), { onPick });
    $("crop").removeAttribute("tabindex"); // the redrawing takes the keys for both
    fill($("crop"), this.#image, this.#flags, this.#cursor.layer);
  }

  draw(address, size, cell, flags) {
    $("editor").classList.toggle("without-crop", !address);
    if (!address) return;
    if (this.#image.getAttribute("href") !== address) this.#image.setAttribute("href", address);
    for (const side of ["width", "height"]) this.#image.setAttribute(side, size * CELL);
    $("crop").setAttribute("viewBox", frameOf(size));
    if (size !== this.#cursor.size) this.#cursor.layOut(size, project);
    this.#cursor.moveTo(cell);
    fill(this.#flags, flagPaths(flags, project));
    // On a phone only some rows fit above the redrawing: those round the cursor.
    const frame = $("crop-window");
    frame.scrollTo({ top: ((rowOf(cell) + 0.5) / size) * frame.scrollHeight - frame.clientHeight / 2 });
  }
}
