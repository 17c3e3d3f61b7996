// Cells that are singled out. Each kind of flag has a shape of its own, as well as a colour.

import { svg } from "../dom.js";
import { cornersOf, pathThrough } from "./cells.js";

const INSET = 0.06; // in cells

/** `flags` lists cells by kind of flag, such as { doubt: ["r1c1"] }. */
export const flagPaths = (flags, project) =>
  Object.entries(flags).flatMap(([kind, cells]) =>
    [...new Set(cells)].map((cell) =>
      svg("path", { class: `flag ${kind}`, d: `${pathThrough(cornersOf(cell, INSET).map(project))}Z` }),
    ),
  );

export const flagsOn = (flags, cell) => Object.keys(flags).filter((kind) => flags[kind].includes(cell));
