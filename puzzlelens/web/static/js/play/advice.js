// What Play says about a game. Advice is { title, text, tone }.

import { counted } from "../dom.js";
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

export function atRest(game) {
  if (game.isSolved) return SOLVED;
  if (!openCells(game).length) return FULL;
  const unclear = onUnclear(game, "Enter what you wrote there, or erase the question mark.");
  if (!needsALook(game)) return unclear ? { tone: "unsure", title: "Could not read", text: unclear } : YOUR_MOVE;
  const where = doubtsOf(game).some(({ cells }) => cells.length) ? "the amber cells" : "the grid";
  const text = sentences(`Hints are only as good as the clues. Compare ${where} with the print.`, unclear);
  return { tone: toneOf(game.source.status), title: statusName(game.source.status), text };
}

export function onSoundEntries(game) {
  const left = counted(openCells(game).length, "cell");
  const text = sentences(`So far so good, with ${left} to go.`, onUnclear(game, "Nothing there was checked."));
  return { tone: "good", title: "No mistakes", text };
}

export function onMistakes(game, mistakes) {
  const entered = mistakes.filter((cell) => entryIn(game, cell)).map((cell) => `${entryIn(game, cell)} in ${cell}`);
  const noted = mistakes.filter((cell) => !entryIn(game, cell));
  const text = sentences(
    entered.length && `The ${series(entered)} cannot be right.`,
    noted.length && `The candidates in ${series(noted)} leave out the right digit.`,
    game.source?.status === "review" && "If you are sure, a clue may have been misread.",
  );
  return { tone: "bad", title: counted(mistakes.length, "mistake"), text, mistakes };
}

export const onStep = (step, opened) => ({ title: step.title, text: step.text, step, opened });
