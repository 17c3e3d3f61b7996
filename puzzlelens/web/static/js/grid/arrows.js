// The shape of arrows. Each is one path from its circle to its head, so that nothing can break it.

import { svg } from "../dom.js";
import { centreOf, pathThrough, range } from "./cells.js";

// In cells.
const RADIUS = 0.43;
const BARB = 0.17;
const PAST_CENTRE = 0.3; // a head at the centre would lie under the digit
const SHORT_OF_CENTRE = -0.18; // where arrows share a cell, a head stops before it meets the other line

const BARB_ANGLE = 2.5; // radians from the line's direction
const HALF_RING_POINTS = 24;

const angleOf = ([x1, y1], [x2, y2]) => Math.atan2(y2 - y1, x2 - x1);
const moved = ([x, y], angle, length) => [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

/** A circle, or a pill: half a ring round each end. */
function ring(circle) {
  const centres = circle.toSorted().map(centreOf);
  const [first, last] = [centres[0], centres.at(-1)];
  const half = (centre, from) =>
    range(HALF_RING_POINTS + 1).map((step) => moved(centre, from + (Math.PI * step) / HALF_RING_POINTS, RADIUS));
  const across = angleOf(first, last) + Math.PI / 2;
  const points = [...half(first, across), ...half(last, across + Math.PI)];
  return [...points, points[0]];
}

function shaftAndHead({ circle, line }, endIsShared) {
  const centres = line.map(centreOf);
  const [start] = circle.map(centreOf).sort((a, b) => distance(a, centres[0]) - distance(b, centres[0]));
  const heading = angleOf(centres.at(-2) ?? start, centres.at(-1));
  const tip = moved(centres.at(-1), heading, endIsShared ? SHORT_OF_CENTRE : PAST_CENTRE);
  return [
    [moved(start, angleOf(start, centres[0]), RADIUS), ...centres.slice(0, -1), tip],
    [moved(tip, heading + BARB_ANGLE, BARB), tip, moved(tip, heading - BARB_ANGLE, BARB)],
  ];
}

/** One path for each arrow. `project` takes a point of the grid to the drawing. */
export function arrowPaths(arrows, project, classOf = () => "") {
  return arrows.map((arrow) => {
    const end = arrow.line.at(-1);
    const shared = arrows.some((other) => other !== arrow && [...other.circle, ...other.line].includes(end));
    const strokes = [ring(arrow.circle), ...(end ? shaftAndHead(arrow, shared) : [])];
    const d = strokes.map((points) => pathThrough(points.map(project))).join("");
    return svg("path", { class: `arrow ${classOf(arrow)}`, d });
  });
}
