// The dialog in which a grid is marked by its four corners. Solve, Correct and Review share it.

import { Problem } from "../api.js";
import { $, fill, html, pointIn, svg } from "../dom.js";
import { SIDES, pathThrough } from "../grid/cells.js";
import { boxAround, clamped, isClockwise, meshBetween, turnOf, turned } from "../solve/mesh.js";
import { Zoom } from "../zoom.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const CROSSED = "These four points cannot be the corners of a grid.";
const MARGIN = 0.04; // round the photo, as a share of its longer side: room for a ring on its edge
const FIRST_GUESS = 0.32; // half the side of the square offered, as a share of the shorter side that is showing
const ZOOM_STEP = 1.6;
// In pixels of the screen.
const RING = 17;
const REACH = 26;
const KEY_STEP = 1;
const LONG_KEY_STEP = 12;

const dialog = $("corners");
const sheet = svg("g"); // in the photo's own coordinates, turned upright
const lattice = svg("path", { class: "lattice" });
const handles = NAMES.map(handle);
const zoom = new Zoom($("corners-photo"), draw);

let task; // as markCorners was given it
let placed; // the corners, or null until a ring is moved
let turn; // of the photo, in quarters clockwise
let refusal; // of the last try
let trying; // the controller of the try under way
let result;

const chosenSize = () => Number($("corners-size").value) || null;
const toPhoto = (point) => turned(point, 4 - turn);
const onPhoto = ([x, y]) => [clamped(x, 0, task.photo.width), clamped(y, 0, task.photo.height)];

/** Until a ring is moved they follow the view, so that zooming to a small grid brings them along. */
function corners() {
  if (placed) return placed;
  const [left, top, width, height] = zoom.box;
  const half = FIRST_GUESS * Math.min(width, height);
  const [x, y] = [left + width / 2, top + height / 2];
  return [0, 1, 2, 3].map((quarters) => turned([-half, -half], quarters)).map(([dx, dy]) => toPhoto([x + dx, y + dy]));
}

/** Whether the corners go clockwise round a shape with no dent, as a grid's do from any viewpoint. */
const isConvex = (points) => points.every((_, index) => isClockwise(points.filter((_, other) => other !== index)));

function draw() {
  const points = corners();
  const side = chosenSize() ?? 1;
  const mesh = isConvex(points) ? meshBetween(points, { width: side, height: side }) : null;
  const lines = mesh ? [...mesh, ...mesh.map((_, column) => mesh.map((row) => row[column]))] : [[...points, points[0]]];
  lattice.setAttribute("d", lines.map(pathThrough).join(""));
  handles.forEach((ring, index) => ring.setAttribute("transform", `translate(${points[index]}) scale(${zoom.pixel})`));
  $("corners-out").disabled = zoom.factor === 1;
  $("corners-read").disabled = !mesh;
  $("corners-read").textContent = trying ? "Reading…" : "Read the grid";
  const sentence = mesh ? refusal : CROSSED;
  if ($("corners-refusal").textContent !== sentence) $("corners-refusal").textContent = sentence;
}

function move(index, [x, y], [dx, dy]) {
  placed = corners().with(index, onPhoto([x + dx, y + dy]));
  draw();
}

function handle(name, index) {
  let grip = null;
  // The corner moves as far as the finger does, so that the finger need not cover it.
  const onpointerdown = (event) => {
    event.stopPropagation(); // or the photo would pan
    grip = { pointer: pointIn(sheet, event), corner: corners()[index] };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onpointermove = (event) => {
    const [x, y] = pointIn(sheet, event);
    if (grip) move(index, grip.corner, [x - grip.pointer[0], y - grip.pointer[1]]);
  };
  const onkeydown = (event) => {
    const side = SIDES[event.key.replace("Arrow", "")];
    if (!side) return;
    event.preventDefault();
    const step = (event.shiftKey ? LONG_KEY_STEP : KEY_STEP) * zoom.pixel;
    move(index, corners()[index], toPhoto([side[1] * step, side[0] * step]));
    zoom.reveal([turned(placed[index], turn)]);
  };
  const events = { onpointerdown, onpointermove, onkeydown, onlostpointercapture: () => (grip = null) };
  return svg(
    "g",
    { class: "handle", tabindex: 0, role: "button", "aria-label": `${name} corner`, ...events },
    svg("circle", { class: "reach", r: REACH }),
    svg("circle", { r: RING }),
    svg("path", { d: "M-7 0h14M0 -7v14" }),
  );
}

function showTurned(quarters) {
  const { width, height } = task.photo;
  const margin = MARGIN * Math.max(width, height);
  turn = quarters % 4;
  sheet.setAttribute("transform", `rotate(${90 * turn})`);
  const diagonal = [
    [-margin, -margin],
    [width + margin, height + margin],
  ];
  zoom.reset(boxAround(diagonal, turn));
}

async function read() {
  if (trying) return;
  const { signal } = (trying = new AbortController());
  [placed, refusal] = [corners().map(onPhoto), ""];
  draw();
  try {
    const reading = await task.read(placed, chosenSize(), signal);
    if (signal.aborted || !reading) return;
    result = reading;
    dialog.close();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    refusal = error.message;
  } finally {
    if (trying?.signal === signal) trying = null;
    if (dialog.open) draw();
  }
}

/**
 * Have a grid marked on `photo`, which is { url, width, height }. `found` lists the corners of the grids that are
 * known, and `corners` and `size` are where to start.
 *
 * `read(corners, size, signal)` makes a try. If it throws a Problem or gives null, the dialog stays, with the corners
 * where they are. The promise gives what `read` gave, or null if the dialog was cancelled.
 */
export async function markCorners({ photo, found = [], corners = null, size = null, read }) {
  [task, refusal, trying, result] = [{ photo, read }, "", null, null];
  placed = corners && (isClockwise(corners) ? corners : [1, 0, 3, 2].map((index) => corners[index]));
  $("corners-size").value = size ?? "";
  $("corners-found").hidden = !found.length;
  const { url, width, height } = photo;
  const outlines = found.map((points) => svg("path", { class: "found", d: `${pathThrough(points)}Z` }));
  fill(sheet, svg("image", { href: url, width, height, preserveAspectRatio: "none" }), outlines, lattice, handles);
  dialog.showModal();
  const upright = corners ?? found[0];
  showTurned(upright ? turnOf(upright) : 0);
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  trying?.abort();
  return result;
}

export const offerSizes = (sizes) =>
  $("corners-size").append(...sizes.map((size) => html("option", { value: size }, `${size}×${size}`)));

fill($("corners-photo"), sheet);
new ResizeObserver(() => dialog.open && draw()).observe($("corners-photo"));
$("corners-in").addEventListener("click", () => zoom.by(ZOOM_STEP));
$("corners-out").addEventListener("click", () => zoom.by(1 / ZOOM_STEP));
$("corners-turn").addEventListener("click", () => {
  placed &&= [placed[3], ...placed.slice(0, 3)]; // the first is the one at the top left of the screen
  showTurned(turn + 1);
});
$("corners-size").addEventListener("change", draw);
$("corners-cancel").addEventListener("click", () => dialog.close());
$("corners-read").addEventListener("click", read);
