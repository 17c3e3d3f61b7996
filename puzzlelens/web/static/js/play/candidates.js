// A cell's candidates. The board, the keys and the hints all ask `candidatesIn`.
//
// Written candidates are the player's, and change only by a move. Automatic ones are worked out afresh from the digits
// in the grid, less those that were struck. A hint needs candidates where the player keeps none: it "opens" those
// cells, and for as long as it stands they show those of their automatic candidates that it uses.

import { byCell, range, switched } from "../grid/cells.js";
import { digitIn, entriesOf, markIn, openCells, unclearCells, withDigit, withMark } from "./game.js";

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

/** The candidates that an open cell has. */
function candidatesIn(game, cell, opened) {
  const { candidates = [], struck = [] } = markIn(game, cell);
  if (!showsAutomatic(game, cell, opened)) return inRange(game, candidates);
  return unseenIn(game, cell).filter((digit) => !struck.includes(digit));
}

/** Those that the player keeps, and those that a `step` uses. */
export function candidatesOf(game, step = null, opened = []) {
  const used = step ? [...step.remove, ...step.because] : [];
  return byCell(openCells(game), (cell) => {
    const possible = used.some((each) => each.cell === cell) ? candidatesIn(game, cell, opened) : [];
    const lent = possible.filter((digit) => used.some((each) => each.cell === cell && each.digit === digit));
    const digits = [...new Set([...candidatesIn(game, cell, []), ...lent])].sort((a, b) => a - b);
    return digits.length ? digits : undefined;
  });
}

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

/**
 * Write every open cell's candidates, less those that would repeat a digit. Notes in the `partial` cells stay partial
 * and gain nothing, and a cell that could not be read stays so, unless they are to be `completed`.
 */
export function withAllCrossedOut(game, partial, completed) {
  const opened = cellsToOpen(game, openCells(game), completed ? partial : []);
  const marks = byCell(openCells(game), (cell) => {
    if (markIn(game, cell).isUnclear && !completed) return undefined;
    const unseen = unseenIn(game, cell);
    const candidates = candidatesIn(game, cell, opened).filter((digit) => unseen.includes(digit));
    return partial.includes(cell) && !completed ? { candidates, isPartial: true } : { candidates };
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
