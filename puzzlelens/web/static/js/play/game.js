// A game is a puzzle and the player's marks in it. It is never changed in place: each move gives a new game.
//
//   { id, puzzle, title, ruleText, layout, marks, isAutomatic, isSolved, source }
//
// `marks` has an object for each cell that the player has touched, with any of
//   digit        the entry
//   candidates   as the player wrote them, and `isPartial` if they are corner notes, which rule nothing out
//   struck       in place of `candidates`: what was removed from the cell's automatic candidates
//   isUnclear    the photo has something there that could not be read
//
// A mark in a cell that a correction has made a given is passed over, not deleted, as that correction may be undone.

import { byCell } from "../grid/cells.js";
import { gridOf } from "../grid/grid.js";

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

// Browsers offer crypto.randomUUID only to secure pages, which a page served to a phone is not.
const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

export const newGame = (parts) => ({ id: newId(), title: "", marks: {}, isAutomatic: false, ...parts });

/** The marks of a record, which lists entries, candidates, corner notes and unclear cells apart. */
export function marksOf({ puzzle, entries = {}, candidates = {}, corner_notes: corners = [], unclear = [] }) {
  return byCell(gridOf(puzzle).cells, (cell) => {
    if (unclear.includes(cell)) return { isUnclear: true };
    const mark = {
      ...(entries[cell] && { digit: entries[cell] }),
      ...(candidates[cell]?.length && { candidates: candidates[cell], isPartial: corners.includes(cell) }),
    };
    return Object.keys(mark).length ? mark : undefined;
  });
}

/** Whether the clues are in doubt, or have not got one solution. */
export const needsALook = ({ source }) => Boolean(source) && !["solved", "checking"].includes(source.status);

export const doubtsOf = (game) => (needsALook(game) ? game.source.doubts : []);

export const markIn = ({ marks }, cell) => marks[cell] ?? {};

export const withMark = (game, cell, mark) => ({ ...game, marks: { ...game.marks, [cell]: mark } });

/** The cells that the player has to fill. */
export const playableCells = ({ puzzle }) => gridOf(puzzle).cells.filter((cell) => !puzzle.givens?.[cell]);

export function entryIn(game, cell) {
  const { digit } = markIn(game, cell);
  return digit <= game.puzzle.size ? digit : undefined;
}

export const digitIn = (game, cell) => game.puzzle.givens?.[cell] ?? entryIn(game, cell);

export const entriesOf = (game) => byCell(playableCells(game), (cell) => entryIn(game, cell));

export const openCells = (game) => playableCells(game).filter((cell) => !entryIn(game, cell));

export const unclearCells = (game) => openCells(game).filter((cell) => markIn(game, cell).isUnclear);

export function progressOf(game) {
  const all = playableCells(game).length;
  return game.isSolved ? "Solved" : `${all - openCells(game).length} of ${all} filled`;
}

/** The entries that repeat a digit where the rules forbid it. */
export const conflictsIn = (game) =>
  Object.entries(entriesOf(game)).flatMap(([cell, digit]) =>
    game.layout.peers[cell].some((peer) => digitIn(game, peer) === digit) ? cell : [],
  );

/** The cell's candidates stay beneath the digit, and are back when it is erased. */
export const withDigit = (game, cell, digit) =>
  withMark(game, cell, { ...markIn(game, cell), digit, isUnclear: undefined });

/** Enter a digit, or take it back if it is there already. */
export const withDigitSwitched = (game, cell, digit) =>
  withDigit(game, cell, entryIn(game, cell) === digit ? undefined : digit);

/** Erase the cell's digit, or else everything in it. */
export const withErased = (game, cell) =>
  entryIn(game, cell) ? withDigit(game, cell, undefined) : withMark(game, cell, {});
