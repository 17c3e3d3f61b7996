// Asking the solver for help: a hint, a check, or all the crossing-out.

import { ask } from "../api.js";
import { counted } from "../dom.js";
import { whileWaiting } from "../notice.js";
import { openCells, positionOf, withStep } from "./game.js";
import { table } from "./table.js";

export const techniqueName = ({ technique }) => technique[0].toUpperCase() + technique.slice(1).replaceAll("-", " ");

/** The solver's answer about the game, or null if the player has moved meanwhile. */
async function consult(route, options = {}) {
  const { game } = table;
  const question = { ...positionOf(game), ...options };
  const answer = await whileWaiting("game", "Thinking…", (signal) => ask(route, question, signal));
  return table.game === game ? answer : null;
}

function adviceOnMistakes(mistakes) {
  const entered = mistakes.filter((cell) => table.game.entries[cell]);
  const noted = mistakes.filter((cell) => !table.game.entries[cell]);
  const sentences = [
    entered.length && `The ${entered.length > 1 ? "digits" : "digit"} in ${entered.join(", ")} cannot be right.`,
    noted.length && `The candidates in ${noted.join(", ")} leave out the right digit.`,
  ];
  return {
    tone: "bad",
    title: counted(mistakes.length, "mistake"),
    text: sentences.filter(Boolean).join(" "),
    mistakes,
  };
}

const SOLVED = { tone: "good", title: "Solved", text: "Every cell is right. Well done." };

export async function showHint(mostEffective) {
  const hint = await consult("hint", { most_effective: mostEffective });
  if (!hint) return;
  const { mistakes, step, candidates, note } = hint;
  if (mistakes.length) table.show({ advice: adviceOnMistakes(mistakes) });
  else if (step) table.show({ advice: { title: techniqueName(step), text: step.text, step, candidates } });
  else table.show({ advice: openCells(table.game).length ? { tone: "unsure", title: "No hint", text: note } : SOLVED });
}

export function applyHint() {
  const { step, candidates } = table.advice;
  return move(withStep({ ...table.game, candidates }, step));
}

export async function check() {
  const answer = await consult("check");
  if (!answer) return;
  const left = openCells(table.game).length;
  const sound = { tone: "good", title: "No mistakes", text: `So far so good, with ${counted(left, "cell")} to go.` };
  table.show({ advice: answer.mistakes.length ? adviceOnMistakes(answer.mistakes) : left ? sound : SOLVED });
}

export async function crossOut() {
  const answer = await consult("cross-out");
  if (!answer) return;
  if (answer.mistakes.length) return table.show({ advice: adviceOnMistakes(answer.mistakes) });
  const text = "No candidate is left that a digit in the same row, column or box rules out.";
  const advice = {
    title: "Crossed out",
    text: table.game.puzzle.box ? text : text.replace(", column or box", " or column"),
  };
  table.play({ ...table.game, candidates: answer.candidates }, advice);
}

/** Make a move, and check the grid if that fills it. */
export async function move(game) {
  table.play(game);
  if (!openCells(game).length) await check();
}
