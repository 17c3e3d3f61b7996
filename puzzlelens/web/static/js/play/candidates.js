// A cell's candidates. The board, the keys and the hints all ask `candidatesIn`, so a key changes what is seen.
//
// Written candidates are the player's, and change only by a move. Automatic ones are worked out afresh from the digits
// in the grid, less those that were struck. A hint needs candidates where the player keeps none: it "opens" those
// cells, which show automatic candidates for as long as the hint stands.

import { byCell, range } from "../grid/cells.js";
import { digitIn, entriesOf, markIn, openCells, unclearCells, withDigit, withMark } from "./game.js";

const switched = (digits, digit) =>
  digits.includes(digit) ? digits.filter((other) => other !== digit) : [...digits, digit].sort();

const inRange = ({ puzzle }, digits) => digits?.filter((digit) => digit <= puzzle.size);

/** The digits that would repeat nothing. */
function unseenIn(game, cell) {
  const seen = game.layout.peers[cell].map((peer) => digitIn(game, peer));
  return range(game.puzzle.size, 1).filter((digit) => !seen.includes(digit));
}

function showsAutomatic(game, cell, opened) {
  const { candidates, struck } = markIn(game, cell);
  return Boolean(struck) || opened.includes(cell) || (game.isAutomatic && !candidates);
}

/** The candidates that an open cell shows. */
function candidatesIn(game, cell, opened) {
  const { candidates = [], struck = [] } = markIn(game, cell);
  if (!showsAutomatic(game, cell, opened)) return inRange(game, candidates);
  return unseenIn(game, cell).filter((digit) => !struck.includes(digit));
}

export const candidatesOf = (game, opened = []) =>
  byCell(openCells(game), (cell) => {
    const digits = candidatesIn(game, cell, opened);
    return digits.length ? digits : undefined;
  });

export const cornerNotesOf = (game) => openCells(game).filter((cell) => markIn(game, cell).isPartial);

/** Those of the cells where nothing is written, or only `partial` notes, which a hint cannot start from. */
export const cellsToOpen = (game, cells, partial) =>
  cells.filter((cell) => !markIn(game, cell).candidates || partial.includes(cell));

/** Take the digit out of the candidates that the cell shows, or put it in. */
export function withCandidateSwitched(game, cell, digit, opened = []) {
  const { struck = [], isPartial } = markIn(game, cell);
  const isAutomatic = showsAutomatic(game, cell, opened);
  if (isAutomatic && unseenIn(game, cell).includes(digit)) {
    return withMark(game, cell, { struck: switched(struck, digit) });
  }
  const candidates = switched(candidatesIn(game, cell, opened), digit);
  return withMark(game, cell, candidates.length ? { candidates, isPartial: isPartial && !isAutomatic } : {});
}

/** Write every open cell's candidates, less those that would repeat a digit. */
export function withAllCrossedOut(game, partial) {
  const opened = cellsToOpen(game, openCells(game), partial);
  const marks = byCell(openCells(game), (cell) => {
    const unseen = unseenIn(game, cell);
    return { candidates: candidatesIn(game, cell, opened).filter((digit) => unseen.includes(digit)) };
  });
  return { ...game, marks: { ...game.marks, ...marks } };
}

/** A step, less what is done already. */
export const remainderOf = (game, step, opened) => ({
  ...step,
  place: step.place.filter(({ cell, digit }) => digitIn(game, cell) !== digit),
  remove: step.remove.filter(
    ({ cell, digit }) => !digitIn(game, cell) && candidatesIn(game, cell, opened).includes(digit),
  ),
});

export function isDone(game, step, opened) {
  const { place, remove } = remainderOf(game, step, opened);
  return !place.length && !remove.length;
}

/** Carry out a step. Only the cells that it changes get marks. */
export function withStep(game, step, opened) {
  const placed = step.place.reduce((next, { cell, digit }) => withDigit(next, cell, digit), game);
  const { remove } = remainderOf(placed, step, opened);
  return remove.reduce((next, { cell, digit }) => withCandidateSwitched(next, cell, digit, opened), placed);
}

/** What the server needs to know of a game. */
export function positionOf(game) {
  const listed = (name) => byCell(openCells(game), (cell) => inRange(game, markIn(game, cell)[name]));
  return {
    puzzle: game.puzzle,
    entries: entriesOf(game),
    candidates: listed("candidates"),
    corner_notes: cornerNotesOf(game),
    struck: listed("struck"),
    unclear: unclearCells(game),
  };
}
