// Painting the server's shapes: strokes, patches, rings and labels, measured in cells. The style sheet may recolour
// a role. `project` takes a point of the grid to the drawing, and may bend it, as on a photo of a curved page.

import { svg } from "../dom.js";
import { cellAt, pathThrough, range } from "./cells.js";

const HALF_RING_POINTS = 24;
const TEXT_UNITS = 100; // to a cell: browsers set tiny type badly, even when it is then scaled up

const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

/** The drawing's steps for one cell across and one cell down, at a point. */
const axesAt = ([x, y], project) =>
  [
    [0.25, 0],
    [0, 0.25],
  ].map(([dx, dy]) => {
    const [before, after] = [project([x - dx, y - dy]), project([x + dx, y + dy])];
    return after.map((value, axis) => 2 * (value - before[axis]));
  });

const scaleAt = (point, project) => Math.hypot(...axesAt(point, project).flat()) / Math.SQRT2;

/** The same line with a point in every cell, so that it can bend. */
const subdivided = (points) =>
  points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    const steps = Math.max(1, Math.round(distance(from, to)));
    return range(steps, 1).map((step) => from.map((value, axis) => value + ((to[axis] - value) * step) / steps));
  });

const pathOf = (points, project, isClosed) => pathThrough(points.map(project)) + (isClosed ? "Z" : "");

function stroke({ points, width, is_round: isRound, dash }, project) {
  const scale = scaleAt(points[0], project);
  return svg("path", {
    d: pathOf(subdivided(points), project, distance(points[0], points.at(-1)) === 0),
    "stroke-width": width * scale,
    "stroke-linecap": isRound ? "round" : dash ? "butt" : "square",
    "stroke-linejoin": isRound && "round",
    "stroke-dasharray": Boolean(dash) && dash * scale,
  });
}

function patch({ corner: [x, y], side, role }, project) {
  const corners = [
    [x, y],
    [x + side, y],
    [x + side, y + side],
    [x, y + side],
  ];
  return svg("path", { d: pathOf(corners, project, true), "data-fill": role, "stroke-width": 0 });
}

/** A circle, or a pill: half a ring round each end. */
function ring({ first, last, radius, width, fill }, project) {
  const across = Math.atan2(last[1] - first[1], last[0] - first[0]) + Math.PI / 2;
  const half = ([x, y], from) =>
    range(HALF_RING_POINTS + 1).map((step) => {
      const angle = from + (Math.PI * step) / HALF_RING_POINTS;
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    });
  const d = pathOf([...half(first, across), ...half(last, across + Math.PI)], project, true);
  return svg("path", { d, "data-fill": fill, "stroke-width": width * scaleAt(first, project) });
}

function label({ at, text, size, role, is_centred: isCentred, is_bold: isBold }, project) {
  const axes = axesAt(at, project).flat();
  const attributes = {
    transform: `matrix(${[...axes.map((step) => step / TEXT_UNITS), ...project(at)]})`,
    "font-size": size * TEXT_UNITS,
    "font-weight": isBold && 650,
    "text-anchor": isCentred && "middle",
    "stroke-width": 0,
    "data-fill": role,
    "data-at": cellAt(Math.floor(at[1]), Math.floor(at[0])),
  };
  return svg("text", attributes, text);
}

const PAINTERS = { stroke, patch, ring, label };

/** Text in a cell's corner: a cage's mark or total. */
export const isMark = ({ shape, is_centred: isCentred }) => shape === "label" && !isCentred;

/** An element for each shape. A shape may have a `class` of the page's own, such as "under-pen". */
export const drawShapes = (shapes, project) =>
  shapes.map((shape) => {
    const element = PAINTERS[shape.shape](shape, project);
    element.classList.add(...["shape", shape.shape, isMark(shape) && "mark", shape.class].filter(Boolean));
    element.dataset.role = shape.role;
    if (shape.colour) element.style.setProperty("--in-print", shape.colour);
    return element;
  });
