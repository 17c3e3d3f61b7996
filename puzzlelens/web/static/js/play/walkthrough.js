// Stepping back and forth through a whole solution. The player's own game waits underneath.

import { ask } from "../api.js";
import { $ } from "../dom.js";
import { whileWaiting } from "../notice.js";
import { openCells, replay } from "./game.js";
import { techniqueName } from "./hints.js";
import { table } from "./table.js";

export async function openWalkthrough() {
  const { game } = table;
  const { puzzle } = game;
  const walk = await whileWaiting("game", "Working it through…", (signal) => ask("walkthrough", { puzzle }, signal));
  if (table.game === game) table.show({ advice: null, walk: { ...walk, games: replay(game, walk.steps), index: 0 } });
}

const closeWalkthrough = () => table.show({ walk: null });

function stepTo(index) {
  table.show({ walk: { ...table.walk, index: Math.max(0, Math.min(index, table.walk.steps.length)) } });
}

/** The game and the advice at the step that is showing. */
export function walkedTo({ steps, games, index, summary, by_logic: byLogic }) {
  const [game, step] = [games[index], steps[index]];
  if (step) return { game, advice: { title: techniqueName(step), text: step.text, step } };
  const title = openCells(game).length ? "The end" : "Solved";
  return { game, advice: { tone: byLogic ? "good" : "unsure", title, text: summary.join(" ") } };
}

export function drawWalkthrough({ steps, index }) {
  $("walk-count").textContent = index < steps.length ? `Step ${index + 1} of ${steps.length}` : "Finished";
  Object.assign($("walk-slider"), { max: steps.length, value: index });
  $("walk-back").disabled = index === 0;
  $("walk-on").disabled = index === steps.length;
}

export function walkthroughKey({ key }) {
  const { index, steps } = table.walk;
  const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: steps.length }[key];
  if (target !== undefined) stepTo(target);
  else if (/^(escape|w)$/i.test(key)) closeWalkthrough();
  else return false;
  return true;
}

$("walk-back").addEventListener("click", () => stepTo(table.walk.index - 1));
$("walk-on").addEventListener("click", () => stepTo(table.walk.index + 1));
$("walk-slider").addEventListener("input", ({ target }) => stepTo(target.valueAsNumber));
$("walk-close").addEventListener("click", closeWalkthrough);
$("walk-take").addEventListener("click", () => table.play(walkedTo(table.walk).game));
