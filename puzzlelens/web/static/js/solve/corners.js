// The dialog in which a grid that was missed is marked by its four corners.

import { openFile } from "../open-file.js";
import { $, fill, pointIn, svg } from "../dom.js";
import { SIDES, pathThrough } from "../grid/cells.js";
import { encloses, meshBetween, middleOf } from "./mesh.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
// As shares of the photo's longer side.
const HANDLE = 0.045;
const KEY_STEP = 0.002;
const LONG_KEY_STEP = 0.02;
const FIRST_GUESS = 0.35; // half the side of the square offered, as a share of the shorter side

const stage = $("corners-photo");
const lattice = svg("path", { class: "lattice" });
let corners, handles;

const chosenSize = () => Number($("corners-size").value) || null;
const longerSide = () => Math.max(openFile.page.photo.width, openFile.page.photo.height);

/** Whether the corners go clockwise round a shape with no dent, as a grid's do from any viewpoint. */
function isConvex() {
  const triangles = corners.map((corner) => corners.filter((other) => other !== corner));
  return triangles.every((triangle) => encloses(triangle, middleOf(triangle)));
}

function draw() {
  const mesh = isConvex() ? meshBetween(corners, chosenSize() ?? 1) : null;
  const lines = mesh
    ? [...mesh, ...mesh.map((_, column) => mesh.map((row) => row[column]))]
    : [[...corners, corners[0]]];
  lattice.setAttribute("d", lines.map(pathThrough).join(""));
  const scale = (HANDLE * longerSide()) / 10;
  handles.forEach((handle, index) => handle.setAttribute("transform", `translate(${corners[index]}) scale(${scale})`));
  $("corners-read").disabled = !mesh;
  $("corners-crossed").hidden = Boolean(mesh);
}

function move(index, dx, dy, [x, y] = corners[index]) {
  const { width, height } = openFile.page.photo;
  corners[index] = [Math.max(0, Math.min(x + dx, width)), Math.max(0, Math.min(y + dy, height))];
  draw();
}

function handle(name, index) {
  let grip = null;
  // The corner moves as far as the finger does, so that the finger need not cover it.
  const onpointerdown = (event) => {
    grip = { pointer: pointIn(stage, event), corner: corners[index] };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onpointermove = (event) => {
    const [x, y] = pointIn(stage, event);
    if (grip) move(index, x - grip.pointer[0], y - grip.pointer[1], grip.corner);
  };
  const onkeydown = (event) => {
    const side = SIDES[event.key.replace("Arrow", "")];
    if (!side) return;
    event.preventDefault();
    const step = (event.shiftKey ? LONG_KEY_STEP : KEY_STEP) * longerSide();
    move(index, side[1] * step, side[0] * step);
  };
  const events = { onpointerdown, onpointermove, onkeydown, onlostpointercapture: () => (grip = null) };
  return svg(
    "g",
    { class: "handle", tabindex: 0, role: "button", "aria-label": `${name} corner`, ...events },
    svg("circle", { class: "reach", r: 16 }),
    svg("circle", { r: 10 }),
    svg("path", { d: "M-4 0h8M0 -4v8" }),
  );
}

/** Start from the corners of `draft` or, given none, from the photo's middle. */
export function markCorners(draft = null) {
  const { url, width, height } = openFile.page.photo;
  const half = FIRST_GUESS * Math.min(width, height);
  const [left, right, top, bottom] = [width / 2 - half, width / 2 + half, height / 2 - half, height / 2 + half];
  const square = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  [corners, handles] = [[...(draft?.reading.corners ?? square)], NAMES.map(handle)];
  $("corners-size").value = draft?.figure.size ?? "";
  const margin = HANDLE * longerSide() * 1.1;
  stage.setAttribute("viewBox", `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`);
  fill(stage, svg("image", { href: url, width, height, preserveAspectRatio: "none" }), lattice, handles);
  draw();
  $("corners").showModal();
}

$("corners-size").addEventListener("change", draw);
$("corners-cancel").addEventListener("click", () => $("corners").close());
$("corners-read").addEventListener("click", async () => {
  $("corners").close();
  await openFile.readAt(corners, chosenSize());
});
