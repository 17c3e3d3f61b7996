// Asking the solver for help: a hint, a check, or all the crossing-out.

import { ask } from "../api.js";
import { whileWaiting } from "../notice.js";
import { onCrossingOut, onMistakes, onSoundEntries, onStep, onWhereToLook } from "./advice.js";
import { cellsToOpen, positionOf, withAllCrossedOut, withStep } from "./candidates.js";
import { entriesOf, openCells, same, unclearCells } from "./game.js";
import { session } from "./session.js";

const asking = new Set();

/**
 * The solver's answer about `game`. It is null if there are mistakes, which are then shown instead; if the player has
 * moved meanwhile; or if this question is already on its way, as after a double tap.
 */
export async function consult(route, options = {}, game = session.game) {
  const before = session.game;
  const question = { ...positionOf(game), ...options };
  const key = JSON.stringify([route, question]);
  if (asking.has(key)) return null;
  asking.add(key);
  const asked = whileWaiting("help", "Thinking…", (signal) => ask(route, question, signal));
  const answer = await asked.finally(() => asking.delete(key));
  if (!same(positionOf(session.game), positionOf(before))) return null;
  if (!answer.mistakes.length) return answer;
  session.show({ advice: onMistakes(game, answer) });
  return null;
}

export async function check() {
  const answer = await consult("check");
  if (!answer) return;
  const isSolved = !openCells(session.game).length;
  if (isSolved) session.amend({ isSolved });
  session.show({ advice: isSolved ? null : onSoundEntries(session.game, answer.partial) });
}

/** A hint says where to look, and when it is asked for again, why. */
export function askForHint(mostEffective) {
  const { advice } = session;
  if (!advice?.step) return showHint(mostEffective);
  session.show({ advice: { ...advice, ...onStep(advice.step) } });
}

export async function showHint(mostEffective) {
  if (!openCells(session.game).length) return check();
  const answer = await consult("hint", { most_effective: mostEffective });
  if (!answer) return;
  const [{ step, note, partial }, { game }] = [answer, session];
  if (!step) return session.show({ advice: { tone: "unsure", title: "No hint", text: note } });
  const cells = [...step.remove, ...step.because].map(({ cell }) => cell);
  const opened = cellsToOpen(game, cells, partial);
  session.show({ advice: { ...onWhereToLook(step), step, opened, entries: entriesOf(game) } });
}

export function applyHint() {
  const { step, opened, isHalf } = session.advice ?? {};
  if (step && !isHalf) session.move(withStep(session.game, step, opened));
}

export async function crossOut() {
  const answer = await consult("check");
  if (!answer) return;
  const { partial } = answer;
  const complete = () => session.move(withAllCrossedOut(session.game, partial, true), onCrossingOut([]));
  const advice = onCrossingOut([...partial, ...unclearCells(session.game)], complete);
  session.move(withAllCrossedOut(session.game, partial, false), advice);
}

// However a grid comes to be full, by a key, a hint, Redo or a photo, it is checked.
session.addEventListener("move", () => !session.game.isSolved && !openCells(session.game).length && check());
