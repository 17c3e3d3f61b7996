// A puzzle's layout is all that the page knows of its rules:
// { name, rules, size, grids, symbols, margins, givens, shapes, groups, clues }. The server works it out.
// We add `peers`: for each cell, the cells whose digits must differ from its own.

import { ask } from "../api.js";
import { byCell } from "./cells.js";
import { gridOf } from "./grid.js";

const MOST_KEPT = 50;

const kept = new Map();

function withPeers(layout) {
  const sharing = (cell) => new Set(layout.groups.filter((group) => group.includes(cell)).flat());
  const peers = byCell(gridOf(layout).cells, (cell) => [...sharing(cell)].filter((other) => other !== cell));
  return { ...layout, peers };
}

/** A promise of the layout. */
export function layoutOf(puzzle) {
  const key = JSON.stringify(puzzle);
  if (!kept.has(key)) {
    if (kept.size === MOST_KEPT) kept.delete(kept.keys().next().value);
    kept.set(key, ask("layout", { puzzle }).then(withPeers));
    kept.get(key).catch(() => kept.delete(key)); // so that it is asked for again
  }
  return kept.get(key);
}
