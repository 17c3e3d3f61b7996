// Cells that are singled out. Each kind of flag has a shape of its own, as well as a colour.

import { svg } from "../dom.js";
import { cornersOf, pathThrough, project as onBoard } from "./cells.js";

const INSET = 0.06; // in cells
const WORDS = { unclear: "could not read", conflict: "repeats a digit", open: "left open by the clues" };

/** `flags` lists cells by kind of flag, such as { doubt: ["r1c1"] }. */
export const flagPaths = (flags, project) =>
  Object.entries(flags).flatMap(([kind, cells]) =>
    [...new Set(cells)].map((cell) =>
      svg("path", { class: `flag ${kind}`, d: `${pathThrough(cornersOf(cell, INSET).map(project))}Z` }),
    ),
  );

/** One patch over some cells of a board. */
export const tint = (cells, kind) =>
  cells.length > 0 &&
  svg("path", { class: kind, d: cells.map((cell) => `${pathThrough(cornersOf(cell).map(onBoard))}Z`).join("") });

/** The flags on a cell, in words. */
export const flagsOn = (flags, cell) =>
  Object.keys(flags).flatMap((kind) => (flags[kind].includes(cell) ? (WORDS[kind] ?? kind) : []));
