// Zooming and panning an SVG, by wheel, drag or pinch.

import { pointIn } from "./dom.js";
import { boxAround, clamped, middleOf } from "./solve/mesh.js";

const CLOSEST = 16; // times the whole
const WHEEL_PIXELS = 300; // of scrolling, to double the zoom
const LINE_PIXELS = 30; // for a wheel that counts in lines
const TAP_PIXELS = 8; // that a pointer may slip and still make a click

const spreadOf = ([[x1, y1], [x2, y2]]) => Math.hypot(x2 - x1, y2 - y1);

export class Zoom {
  factor = 1;
  #root;
  #onChange;
  #whole;
  #centre;
  #pointers = new Map();

  constructor(root, onChange) {
    [this.#root, this.#onChange] = [root, onChange];
    root.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    root.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
      this.#pointers.set(pointerId, [clientX, clientY]);
    });
    root.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
  }

  /** Whether an event is meant for the zoom. It is also given the number of pointers that are down. */
  takes() {
    return true;
  }

  /** [left, top, width, height] of what is showing. */
  get box() {
    const [width, height] = this.#whole.slice(2).map((side) => side / this.factor);
    return [this.#centre[0] - width / 2, this.#centre[1] - height / 2, width, height];
  }

  /** The length, in the drawing, of a pixel of the screen. */
  get pixel() {
    return 1 / this.#root.getScreenCTM().a;
  }

  /** Show the whole of a box. */
  reset(whole) {
    [this.#whole, this.factor] = [whole, 1];
    this.#pointers.clear();
    this.centreOn([0, 0]);
  }

  /** Zoom in by a ratio, or out by one below 1. The `anchor` stays where it is on the screen. */
  by(ratio, anchor = this.#centre) {
    const before = this.factor;
    this.factor = clamped(before * ratio, 1, CLOSEST);
    this.centreOn(this.#centre.map((value, axis) => anchor[axis] + ((value - anchor[axis]) * before) / this.factor));
  }

  /** If any of the points is out of view, pan to them, and zoom out as far as they need. */
  reveal(points) {
    const [left, top, width, height] = this.box;
    if (points.every(([x, y]) => x >= left && x <= left + width && y >= top && y <= top + height)) return;
    const [x, y, across, down] = boxAround(points, 0);
    this.factor = clamped(Math.min(this.#whole[2] / across, this.#whole[3] / down), 1, this.factor);
    this.centreOn([x + across / 2, y + down / 2]);
  }

  centreOn(point) {
    this.#centre = point.map((value, axis) => {
      const [start, side] = [this.#whole[axis], this.#whole[axis + 2]];
      const half = side / this.factor / 2;
      return clamped(value, start + half, start + side - half);
    });
    this.#root.setAttribute("viewBox", this.box.join(" "));
    this.#onChange();
  }

  #roll(event) {
    if (!this.takes(event, 0)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? LINE_PIXELS : 1);
    this.by(2 ** (-pixels / WHEEL_PIXELS), pointIn(this.#root, event));
  }

  #drag(event) {
    const { pointerId, clientX, clientY } = event;
    if (!this.#pointers.has(pointerId) || !this.takes(event, this.#pointers.size)) return;
    const slip = spreadOf([this.#pointers.get(pointerId), [clientX, clientY]]);
    if (slip < TAP_PIXELS && !this.#root.hasPointerCapture(pointerId)) return;
    this.#root.setPointerCapture(pointerId); // which also keeps the drag from ending in a click on a cell
    const before = [...this.#pointers.values()];
    const after = [...this.#pointers.set(pointerId, [clientX, clientY]).values()];
    const [from, to] = [middleOf(before), middleOf(after)];
    this.centreOn(this.#centre.map((value, axis) => value - (to[axis] - from[axis]) * this.pixel));
    if (after.length < 2 || !spreadOf(before)) return;
    this.by(spreadOf(after) / spreadOf(before), pointIn(this.#root, { clientX: to[0], clientY: to[1] }));
  }
}
