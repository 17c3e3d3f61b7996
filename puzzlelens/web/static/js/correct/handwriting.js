// The player's own marks in a grid: { entries, candidates, corner_notes, unclear }, as in a result.
// Each change gives new handwriting, and makes its cell clear, since a person has now looked at it.

import { switched, without } from "../grid/cells.js";
import { gridOf } from "../grid/grid.js";

export const handwritingOf = ({ entries = {}, candidates = {}, corner_notes = [], unclear = [] }) => ({
  entries,
  candidates,
  corner_notes,
  unclear,
});

/** The part that still has a place, after the figure's size or givens were corrected. */
export function fittedTo(figure, { entries, candidates, corner_notes, unclear }) {
  const [{ size, givens }, grid] = [figure, gridOf(figure)];
  const isOpen = (cell) => grid.has(cell) && !givens[cell];
  const fitting = (byCell) =>
    Object.fromEntries(Object.entries(byCell).filter(([cell, at]) => isOpen(cell) && Math.max(...[at].flat()) <= size));
  return {
    entries: fitting(entries),
    candidates: fitting(candidates),
    corner_notes: Object.keys(fitting(candidates)).filter((cell) => corner_notes.includes(cell)),
    unclear: unclear.filter(isOpen),
  };
}

export const withClear = (handwriting, cell) => ({
  ...handwriting,
  unclear: handwriting.unclear.filter((other) => other !== cell),
});

export function withErased(handwriting, cell) {
  const { entries, candidates } = handwriting;
  return {
    ...withClear(handwriting, cell),
    entries: without(entries, [cell]),
    candidates: without(candidates, [cell]),
  };
}

export function withEntry(handwriting, cell, digit) {
  return { ...withErased(handwriting, cell), entries: { ...handwriting.entries, [cell]: digit } };
}

export function withCandidateSwitched(handwriting, cell, digit) {
  const after = switched(handwriting.candidates[cell] ?? [], digit);
  const erased = withErased(handwriting, cell);
  return after.length ? { ...erased, candidates: { ...handwriting.candidates, [cell]: after } } : erased;
}
