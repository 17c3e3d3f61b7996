// Play's keys and buttons. Asking for a hint and applying it are two controls, so no repeated press applies one unread.

import { $, fill } from "../dom.js";
import { offerExport } from "../exports.js";
import { range } from "../grid/cells.js";
import { historyKey } from "../history.js";
import { digitKeys, eraseKey } from "../keypad.js";
import { candidatesOf, cornerNotesOf, withCandidateSwitched } from "./candidates.js";
import { entriesOf, playableCells, withDigitSwitched, withErased } from "./game.js";
import { applyHint, check, crossOut, showHint } from "./hints.js";
import { cursor, showPhoto } from "./screen.js";
import { session } from "./session.js";
import { openWalkthrough, walkthroughKey } from "./walkthrough.js";

const STARTED_AGAIN = { title: "Started again", text: "The grid is empty. Undo brings your marks back." };

const isNoting = () => $("noting").ariaPressed === "true";
const switchNoting = () => ($("noting").ariaPressed = !isNoting());
const switchPhoto = () => $("photo-switch").hidden || showPhoto($("play-photo").hidden);
const hint = () => showHint($("most-effective").checked);
const isOnPlayableCell = () => playableCells(session.game).includes(cursor.cell);

function enterDigit(digit, asCandidate = isNoting()) {
  const { game, advice } = session;
  if (!isOnPlayableCell() || digit > game.puzzle.size) return;
  if (asCandidate) session.move(withCandidateSwitched(game, cursor.cell, digit, advice?.opened));
  else session.move(withDigitSwitched(game, cursor.cell, digit));
}

const erase = () => isOnPlayableCell() && session.move(withErased(session.game, cursor.cell));

function apply() {
  applyHint();
  cursor.focus(); // the button is now disabled
}

function exportGame() {
  const { game } = session;
  const marks = { entries: entriesOf(game), candidates: candidatesOf(game), corner_notes: cornerNotesOf(game) };
  const { puzzle, title, ruleText, layout } = game;
  return offerExport({ puzzle, title, rule_text: ruleText, ...marks, stem: layout.name.replace("×", "x") });
}

export function layOutKeypad() {
  const digits = range(session.game.puzzle.size, 1);
  $("play-keys").style.setProperty("--keys", digits.length + 1);
  fill(
    $("play-keys"),
    digitKeys(digits, (digit) => enterDigit(digit)),
    eraseKey(erase),
  );
}

const SHORTCUTS = {
  h: hint,
  enter: applyHint,
  escape: () => session.show({ advice: null }),
  " ": switchNoting,
  c: check,
  x: crossOut,
  w: openWalkthrough,
  p: switchPhoto,
  backspace: erase,
  delete: erase,
  0: erase,
};

export function key(event) {
  if (!session.game) return false;
  if (session.walk) return walkthroughKey(event);
  // Shift turns a digit into punctuation, so the key is then known by its place. On some layouts it makes the digit.
  const digit = /^[1-9]$/.test(event.key) ? event.key : event.shiftKey && event.code.match(/^Digit([1-9])$/)?.[1];
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (historyKey(event)) session.travel(historyKey(event));
  else if (digit) enterDigit(Number(digit), isNoting() !== (digit !== event.key));
  else if (shortcut && !event.repeat) shortcut();
  else return cursor.key(event);
  return true;
}

const CLICKS = {
  hint,
  apply,
  check,
  noting: switchNoting,
  walk: openWalkthrough,
  automatic: ({ target }) => session.amend({ isAutomatic: target.checked }),
  "cross-out": crossOut,
  "start-again": () => session.move({ marks: {} }, STARTED_AGAIN),
  "photo-switch": switchPhoto,
  "play-photo": switchPhoto,
  "play-undo": () => session.travel("undo"),
  "play-redo": () => session.travel("redo"),
  "play-export": exportGame,
};
for (const [id, action] of Object.entries(CLICKS)) $(id).addEventListener("click", action);
$("hint-choice").addEventListener("change", () => session.advice?.step && hint());

// A control that was clicked gives the keys back to the grid. Otherwise Space would press it again.
$("play").addEventListener("click", ({ target }) => {
  if (target.closest("button, [type=checkbox], [type=radio]")?.matches(":not(:focus-visible)")) cursor.focus();
});
