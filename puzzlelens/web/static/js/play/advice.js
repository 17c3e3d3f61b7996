// What Play says about a game. Advice is { title, text, tone }, and may have an `offer`, { label, take }.

import { counted } from "../dom.js";
import { gridOf } from "../grid/grid.js";
import { statusName, toneOf } from "../status.js";
import { doubtsOf, entryIn, needsALook, openCells, unclearCells } from "./game.js";

const CELLS_NAMED = 6;

const SOLVED = { tone: "good", title: "Solved", text: "Every cell is right. Well done." };
const FULL = { title: "The grid is full", text: "Check your entries to see whether they are right." };
const YOUR_MOVE = { title: "Your move", text: "Choose a cell and enter a digit, or ask for a hint." };

const sentences = (...parts) => parts.filter(Boolean).join(" ");

function series(phrases) {
  const named = phrases.length > CELLS_NAMED ? phrases.slice(0, CELLS_NAMED - 1) : phrases;
  const more = phrases.length - named.length;
  return new Intl.ListFormat("en-GB").format(more ? [...named, `${more} more`] : named);
}

function onUnclear(game, rest) {
  const cells = unclearCells(game);
  return cells.length && `We could not read ${series(cells)}. ${rest}`;
}

/** A check passes over marks that could not be read, and notes that list only some of a cell's digits. */
const onUnchecked = (game, partial) =>
  sentences(
    partial.length && `Your notes in ${series(partial)} were not checked, as they seem to list only some digits.`,
    onUnclear(game, "Nothing there was checked."),
  );

export function atRest(game) {
  if (game.isSolved) return SOLVED;
  if (!openCells(game).length) return FULL;
  const unclear = onUnclear(game, "Enter what you wrote there, or erase the question mark.");
  if (!needsALook(game)) return unclear ? { tone: "unsure", title: "Could not read", text: unclear } : YOUR_MOVE;
  const where = doubtsOf(game).some(({ cells }) => cells.length) ? "the amber cells" : "the grid";
  const text = sentences(`Hints are only as good as the clues. Compare ${where} with the print.`, unclear);
  return { tone: toneOf(game.source.status), title: statusName(game.source.status), text };
}

export function onSoundEntries(game, partial) {
  const left = counted(openCells(game).length, "cell");
  const text = sentences(`So far so good, with ${left} to go.`, onUnchecked(game, partial));
  return { tone: "good", title: partial.length ? "No mistakes found" : "No mistakes", text };
}

export function onMistakes(game, { mistakes, partial }) {
  const named = (cell) => `${gridOf(game.puzzle).symbol(entryIn(game, cell))} in ${cell}`;
  const entered = mistakes.filter((cell) => entryIn(game, cell)).map(named);
  const noted = mistakes.filter((cell) => !entryIn(game, cell));
  const text = sentences(
    entered.length && `The ${series(entered)} cannot be right.`,
    noted.length && `The candidates in ${series(noted)} leave out the right digit.`,
    game.source?.status === "review" && "If you are sure, a clue may have been misread.",
    onUnchecked(game, partial),
  );
  return { tone: "bad", title: counted(mistakes.length, "mistake"), text, mistakes };
}

/** `spared` cells were left as the player had them, and `complete()` fills those in too. */
export function onCrossingOut(spared, complete) {
  const title = "Crossed out";
  if (!spared.length) return { title, text: "Every open cell has its candidates, less those that would repeat." };
  const text = `The open cells have their candidates, but none was added to your own marks in ${series(spared)}.`;
  return { title, text, offer: { label: "Complete those too", take: complete } };
}

/** The first half of a hint, which gives nothing away. */
export const onWhereToLook = (step) => ({ title: "Where to look", text: step.look, isHalf: true });

export const onStep = (step) => ({ title: step.title, text: step.text, isHalf: false });
