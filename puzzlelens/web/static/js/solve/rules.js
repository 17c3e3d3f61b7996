// The rules written beside a grid. Their boxes show what the puzzle has now, wherever that came from.

import { typesIn, withRule } from "../correct/edits.js";
import { takesClues } from "../correct/figure.js";
import { listSwitches, setSwitches, switchedOn } from "../correct/switches.js";
import { $, bringIntoView } from "../dom.js";
import { openFile } from "../open-file.js";
import { readWithRules } from "./reread.js";

let written = []; // the types of the written rules
let meanings = []; // those that only a picture can have: what its shading or its outside numbers mean
let shown = null; // the figure from which the boxes were set

export function offerRules(setup) {
  listSwitches($("solve-switches"), [...setup.rules, ...setup.meanings]);
  [written, meanings] = [setup.rules, setup.meanings].map((rows) => rows.map(({ type }) => type));
}

export function drawRules({ figure, puzzle, outcome }, hasPhoto) {
  $("solve-rules").hidden = Boolean(puzzle ?? figure.key) && !takesClues(figure);
  $("solve-reread").textContent = hasPhoto ? "Read again with these rules" : "Use these rules";
  for (const box of $("solve-switches").querySelectorAll("input")) {
    box.parentElement.hidden = !hasPhoto && meanings.includes(box.value);
  }
  if (figure === shown) return;
  shown = figure;
  setSwitches($("solve-switches"), typesIn(figure));
  const isMissing = outcome.doubts.some(({ cause }) => cause === "missing-rule");
  $("solve-rules").open = isMissing || typesIn(figure).some((type) => written.includes(type));
}

/**
 * A new rule may change how a picture is read, so the grid is read again unless that would cost corrections for
 * nothing. The text beside it may bring back a rule that is not wanted, so the boxes have the last word. A ticked
 * rule that was only a guess is confirmed.
 */
async function applyRules() {
  const [{ draft, page }, wanted] = [openFile, switchedOn($("solve-switches"))];
  const added = wanted.filter((type) => !typesIn(draft.figure).includes(type));
  const unticked = meanings.filter((type) => typesIn(draft.figure).includes(type) && !wanted.includes(type));
  const needsReading = added.some((type) => meanings.includes(type) || !draft.hasCorrections);
  if (page.photo && needsReading && !(await readWithRules(draft, wanted))) return;
  if (draft.puzzle && takesClues(draft.figure)) {
    const set = (figure, type) => withRule(figure, type, wanted.includes(type));
    draft.correct([...written, ...unticked].reduce(set, draft.figure), []);
    for (const { rule, answers } of draft.outcome.doubts) if (wanted.includes(rule)) answers?.[0].give();
  }
  bringIntoView($("solve-status"), $("solve-stage"));
}

$("solve-reread").addEventListener("click", applyRules);
