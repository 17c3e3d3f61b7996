// A newly generated puzzle, of the kind and grade that the player chose last.

import { ask } from "../api.js";
import { $, fill, html } from "../dom.js";
import { range } from "../grid/cells.js";
import { nameOf } from "../grid/figure.js";
import { whileWaiting } from "../notice.js";
import { newGame } from "./game.js";
import { table } from "./table.js";

const SIZES = { calcudoku: range(7, 3), arrow: [6, 9], sudoku: [4, 6, 9] };
const CHOICES = Object.entries(SIZES).flatMap(([kind, sizes]) => sizes.map((size) => ({ kind, size })));

export async function startNewPuzzle() {
  const [grade] = $("new-grade").selectedOptions;
  const wanted = { ...CHOICES[$("new-kind").selectedIndex], grade: grade.value };
  const { puzzle } = await whileWaiting("game", "Making a puzzle…", (signal) => ask("generate", wanted, signal));
  table.play(newGame({ puzzle, title: grade.text }));
}

/** Offer another puzzle like this one. */
export function suggestLike(puzzle) {
  if (SIZES[puzzle.kind].includes(puzzle.size)) $("new-kind").value = nameOf(puzzle);
}

fill(
  $("new-kind"),
  CHOICES.map((choice) => html("option", {}, nameOf(choice))),
);
suggestLike(table.game?.puzzle ?? { kind: "calcudoku", size: 6 });
