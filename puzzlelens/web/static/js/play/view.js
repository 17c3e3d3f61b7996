// Play: enter digits and candidates, with hints that are shown before they are applied.

import { openFile } from "../open-file.js";
import { $, fill } from "../dom.js";
import { offerExport } from "../exports.js";
import { Board } from "../grid/board.js";
import { range } from "../grid/cells.js";
import { figureOf, nameOf } from "../grid/figure.js";
import { historyKey } from "../history.js";
import { digitKeys, eraseKey } from "../keypad.js";
import { addView, isShowing } from "../views.js";
import { isGiven, newGame, withCandidateSwitched, withDigit, withErased } from "./game.js";
import { applyHint, check, crossOut, move, showHint } from "./hints.js";
import { startNewPuzzle, suggestLike } from "./new-puzzle.js";
import { table } from "./table.js";
import { drawWalkthrough, openWalkthrough, walkedTo, walkthroughKey } from "./walkthrough.js";

const AT_REST = { title: "Your move", text: "Choose a cell and enter a digit, or ask for a hint." };

const board = new Board($("play-board"), { numbered: true });
const { cursor } = board;
let taken = null; // the puzzle last taken from the open file, as JSON

const notingIsOn = () => $("noting").ariaPressed === "true";
const switchNoting = () => ($("noting").ariaPressed = !notingIsOn());
const hintOrApply = () => (table.advice?.step ? applyHint() : showHint($("most-effective").checked));

function enterDigit(digit, asCandidate = notingIsOn()) {
  if (isGiven(table.game, cursor.cell) || digit > table.game.puzzle.size) return;
  move((asCandidate ? withCandidateSwitched : withDigit)(table.game, cursor.cell, digit));
}

const erase = () => table.play(withErased(table.game, cursor.cell));

function drawAdvice({ tone = "plain", title, text }) {
  $("advice").className = `advice ${tone}`;
  $("advice-title").textContent = title;
  $("advice-text").textContent = text;
}

function draw() {
  $("play-stage").hidden = $("play-controls").hidden = !table.game;
  if (!table.game) return;
  const { walk, history } = table;
  const { game, advice } = walk ? walkedTo(walk) : table;
  const { puzzle, title, entries } = game;
  const { step, mistakes = [], candidates = game.candidates } = advice ?? {};
  if (puzzle.size !== cursor.size)
    fill(
      $("play-keys"),
      digitKeys(range(puzzle.size, 1), (d) => enterDigit(d)),
      eraseKey(erase),
    );
  const shaded = step ? new Set([...step.place, ...step.remove].map(({ cell }) => cell)) : [];
  board.draw(figureOf(puzzle), { entries, candidates, step, shaded: [...shaded], flags: { mistake: mistakes } });
  drawAdvice(advice ?? AT_REST);

  $("game-name").textContent = nameOf(puzzle);
  $("game-title").textContent = title;
  $("hint-text").textContent = step ? "Apply" : "Hint";
  $("legend").hidden = !step;
  $("play-undo").disabled = !history.canUndo;
  $("play-redo").disabled = !history.canRedo;
  $("play-colour").hidden = !puzzle.arrows?.length;
  // The button that opened or closed the walkthrough is about to be hidden, and the focus must not go with it.
  if ($("play").classList.contains("walking") !== Boolean(walk)) cursor.focus();
  $("play").classList.toggle("walking", Boolean(walk));
  if (walk) drawWalkthrough(walk);
}

const SHORTCUTS = {
  h: hintOrApply,
  enter: () => table.advice?.step && applyHint(),
  escape: () => table.show({ advice: null }),
  " ": switchNoting,
  c: check,
  x: crossOut,
  w: openWalkthrough,
  backspace: erase,
  delete: erase,
  0: erase,
};

function key(event) {
  if (!table.game) return false;
  if (table.walk) return walkthroughKey(event);
  // Shift turns a digit into punctuation, so the key is then known by its place. On some layouts it makes the digit.
  const digit = /^[1-9]$/.test(event.key) ? event.key : event.shiftKey && event.code.match(/^Digit([1-9])$/)?.[1];
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (historyKey(event)) table.travel(historyKey(event));
  else if (digit) enterDigit(Number(digit), notingIsOn() !== (digit !== event.key));
  else if (shortcut && !event.repeat) shortcut();
  else return cursor.key(event);
  return true;
}

/** Take up the open file's puzzle when it is one that has not been played yet. */
async function enter() {
  const record = openFile.draft?.record;
  const offered = record && JSON.stringify(record.puzzle);
  if (offered && offered !== taken && offered !== JSON.stringify(table.game?.puzzle)) {
    table.play(newGame(record));
    suggestLike(record.puzzle);
  }
  taken = offered;
  draw();
  if (!table.game) await startNewPuzzle();
  cursor.focus();
}

const BUTTONS = {
  hint: hintOrApply,
  check,
  "cross-out": crossOut,
  walk: openWalkthrough,
  noting: switchNoting,
  "play-undo": () => table.travel("undo"),
  "play-redo": () => table.travel("redo"),
  "new-puzzle": () => startNewPuzzle().then(() => cursor.focus()),
  "play-export": () => offerExport({ ...table.game, candidates: undefined, stem: table.game.puzzle.kind }),
  "to-play": () => (taken = null),
};
for (const [id, action] of Object.entries(BUTTONS)) $(id).addEventListener("click", action);
$("hint-choice").addEventListener("change", () => table.advice?.step && showHint($("most-effective").checked));
table.addEventListener("change", () => isShowing("play") && draw());

addView("play", { enter, key });
