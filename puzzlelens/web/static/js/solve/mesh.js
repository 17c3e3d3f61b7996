// Where a point of the grid lies in the photo.

import { range } from "../grid/cells.js";

const mix = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);

/** A projection through `mesh[row][column]`, the grid's crossings. It follows a bent page. */
export function through(mesh) {
  const cellOf = (along, crossings) => clamped(Math.floor(along), 0, crossings.length - 2);
  return ([x, y]) => {
    const [row, column] = [cellOf(y, mesh), cellOf(x, mesh[0])];
    const across = (line) => mix(line[column], line[column + 1], x - column);
    return mix(across(mesh[row]), across(mesh[row + 1]), y - row);
  };
}

/** The mesh of a flat grid in perspective, from its corners clockwise from the top left. */
export function meshBetween([[x0, y0], [x1, y1], [x2, y2], [x3, y3]], { width, height }) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  const at = (u, v) => [
    (x0 + (x1 * (g + 1) - x0) * u + (x3 * (h + 1) - x0) * v) / (g * u + h * v + 1),
    (y0 + (y1 * (g + 1) - y0) * u + (y3 * (h + 1) - y0) * v) / (g * u + h * v + 1),
  ];
  return range(height + 1).map((row) => range(width + 1).map((column) => at(column / width, row / height)));
}

export const outlineOf = (mesh) => [
  ...mesh[0],
  ...mesh.map((row) => row.at(-1)),
  ...mesh.at(-1).toReversed(),
  ...mesh.map((row) => row[0]).reverse(),
];

/** The side of a typical cell. */
export function cellSideOf(mesh) {
  const [[x1, y1], [x2, y2]] = [mesh[0][0], mesh.at(-1).at(-1)];
  return Math.hypot(x2 - x1, y2 - y1) / Math.hypot(mesh.length - 1, mesh[0].length - 1);
}

/** An SVG transform that lays a drawing, `units` to a cell, flat on the page at a point of the grid. */
export function lyingAt(project, [x, y], units) {
  const slope = (dx, dy) => {
    const [before, after] = [project([x - dx, y - dy]), project([x + dx, y + dy])];
    return after.map((value, axis) => (2 * (value - before[axis])) / units);
  };
  const [across, down] = [slope(0.25, 0), slope(0, 0.25)];
  const isMirrored = across[0] * down[1] < across[1] * down[0]; // our digits should not be
  return `matrix(${[...across.map((step) => (isMirrored ? -step : step)), ...down, ...project([x, y])]})`;
}

export const middleOf = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** For each side, going round the corners in order, whether the point is to its right. */
const rightOfSides = (corners, [x, y]) =>
  corners.map(([x1, y1], index) => {
    const [x2, y2] = corners[(index + 1) % corners.length];
    return (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1);
  });

/** The corners may run either way round, as they do in a mirrored picture. */
const encloses = (corners, point) => new Set(rightOfSides(corners, point)).size === 1;

/** Whether two sets of corners mark the same grid. */
export const overlap = (a, b) => encloses(a, middleOf(b)) || encloses(b, middleOf(a));

export const isClockwise = (corners) => rightOfSides(corners, middleOf(corners)).every(Boolean);

/** The quarter turns, clockwise, that set upright the grid with these corners. */
export function turnOf([topLeft, topRight, bottomRight, bottomLeft]) {
  const [[x1, y1], [x2, y2]] = [middleOf([topLeft, topRight]), middleOf([bottomLeft, bottomRight])];
  return (4 + Math.round(Math.atan2(x2 - x1, y2 - y1) / (Math.PI / 2))) % 4;
}

/** A point after so many quarter turns, clockwise, about the origin. */
export const turned = ([x, y], quarters) => (quarters % 4 ? turned([-y, x], (quarters + 3) % 4) : [x, y]);

/** [left, top, width, height] of the box round some points, once they are turned. */
export function boxAround(points, quarters) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => turned(point, quarters)[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

export const clamped = (value, least, most) => Math.max(least, Math.min(value, most));
