// Stepping back and forth through the rest of a solution. The player's own game waits underneath.

import { $ } from "../dom.js";
import { onStep } from "./advice.js";
import { cellsToOpen, isDone, withStep } from "./candidates.js";
import { openCells } from "./game.js";
import { consult } from "./hints.js";
import { session } from "./session.js";

/** The steps that change what is shown, with the game before each and after the last. */
function replay(start, allSteps, opened) {
  const [steps, games] = [[], [start]];
  for (const step of allSteps) {
    if (isDone(games.at(-1), step, opened)) continue; // automatic candidates need no crossing out
    steps.push(step);
    games.push(withStep(games.at(-1), step, opened));
  }
  return { steps, games };
}

async function walkFrom(start) {
  const answer = await consult("walkthrough", {}, start);
  if (!answer) return;
  const { summary, by_logic: byLogic, partial } = answer;
  const opened = cellsToOpen(start, openCells(start), partial);
  session.show({ advice: null, walk: { ...replay(start, answer.steps, opened), opened, summary, byLogic, index: 0 } });
}

const walkFromStart = () => walkFrom({ ...session.game, marks: {} });

export const openWalkthrough = () => (openCells(session.game).length ? walkFrom(session.game) : walkFromStart());

const closeWalkthrough = () => session.show({ walk: null });

function stepTo(index) {
  session.show({ walk: { ...session.walk, index: Math.max(0, Math.min(index, session.walk.steps.length)) } });
}

/** The game and the advice at the step that is showing. */
export function walkedTo({ steps, games, index, opened, summary, byLogic }) {
  const [game, step] = [games[index], steps[index]];
  if (step) return { game, advice: { ...onStep(step), step, opened } };
  const title = openCells(game).length ? "The end" : "Solved";
  return { game, advice: { tone: byLogic ? "good" : "unsure", title, text: summary.join(" ") } };
}

export function drawWalkthrough({ steps, games, index }) {
  $("walk-count").textContent = index < steps.length ? `Step ${index + 1} of ${steps.length}` : "Finished";
  Object.assign($("walk-slider"), { max: steps.length, value: index });
  $("walk-back").disabled = index === 0;
  $("walk-on").disabled = index === steps.length;
  $("walk-restart").hidden = !Object.keys(games[0].marks).length;
}

export function walkthroughKey({ key }) {
  const { index, steps } = session.walk;
  const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: steps.length }[key];
  if (target !== undefined) stepTo(target);
  else if (/^(escape|w)$/i.test(key)) closeWalkthrough();
  else return false;
  return true;
}

$("walk-back").addEventListener("click", () => stepTo(session.walk.index - 1));
$("walk-on").addEventListener("click", () => stepTo(session.walk.index + 1));
$("walk-slider").addEventListener("input", ({ target }) => stepTo(target.valueAsNumber));
$("walk-restart").addEventListener("click", walkFromStart);
$("walk-close").addEventListener("click", closeWalkthrough);
$("walk-take").addEventListener("click", () => session.move(walkedTo(session.walk).game));
