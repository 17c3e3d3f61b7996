// A game is { puzzle, title, entries, candidates }. Each move gives a new game.
// A cell that is missing from `candidates` has no notes yet, and the solver takes every digit as possible there.

import { allCells, range, without } from "../grid/cells.js";

export const newGame = ({ puzzle, title = "", entries = {} }) => ({ puzzle, title, entries, candidates: {} });

export const isGiven = ({ puzzle }, cell) => Boolean(puzzle.givens?.[cell]);

export const openCells = (game) =>
  allCells(game.puzzle.size).filter((cell) => !isGiven(game, cell) && !game.entries[cell]);

/** Enter a digit, or take it back if it is there already. */
export function withDigit(game, cell, digit) {
  const entries = game.entries[cell] === digit ? without(game.entries, [cell]) : { ...game.entries, [cell]: digit };
  return { ...game, entries };
}

export function withCandidateSwitched(game, cell, digit) {
  const before = game.candidates[cell] ?? [];
  const after = before.includes(digit) ? before.filter((other) => other !== digit) : [...before, digit].sort();
  const candidates = after.length ? { ...game.candidates, [cell]: after } : without(game.candidates, [cell]);
  return { ...game, entries: without(game.entries, [cell]), candidates };
}

/** Erase the cell's digit, or else its candidates. */
export function withErased(game, cell) {
  const layer = game.entries[cell] ? "entries" : "candidates";
  return { ...game, [layer]: without(game[layer], [cell]) };
}

export function withStep(game, { place, remove }) {
  const [entries, candidates] = [{ ...game.entries }, { ...game.candidates }];
  for (const { cell, digit } of remove) candidates[cell] &&= candidates[cell].filter((other) => other !== digit);
  for (const { cell, digit } of place) if (!isGiven(game, cell)) entries[cell] = digit;
  return {
    ...game,
    entries,
    candidates: without(
      candidates,
      allCells(game.puzzle.size).filter((c) => !candidates[c]),
    ),
  };
}

/** The game before each of a walkthrough's steps, and after the last. */
export function replay(game, steps) {
  const start = newGame({ puzzle: game.puzzle, title: game.title });
  const candidates = Object.fromEntries(openCells(start).map((cell) => [cell, range(game.puzzle.size, 1)]));
  const games = [{ ...start, candidates }];
  for (const step of steps) games.push(withStep(games.at(-1), step));
  return games;
}

/** What the server needs to know of a game. */
export function positionOf(game) {
  const noted = openCells(game).filter((cell) => game.candidates[cell]?.length);
  const candidates = Object.fromEntries(noted.map((cell) => [cell, game.candidates[cell]]));
  return { puzzle: game.puzzle, entries: game.entries, candidates };
}
