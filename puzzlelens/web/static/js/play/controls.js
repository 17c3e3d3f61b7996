// Play's keys and buttons. Asking for a hint and applying it are two controls, so no repeated press applies one unread.

import { confirmed } from "../confirm.js";
import { $, fill } from "../dom.js";
import { offerExport } from "../exports.js";
import { gridOf } from "../grid/grid.js";
import { historyKey } from "../history.js";
import { digitKeys, eraseKey, typeDigit } from "../keypad.js";
import { candidatesOf, cornerNotesOf, withCandidateSwitched } from "./candidates.js";
import { entriesOf, openCells, playableCells, withDigitSwitched, withErased } from "./game.js";
import { applyHint, askForHint, check, crossOut, showHint } from "./hints.js";
import { cursor, showPhoto } from "./screen.js";
import { session } from "./session.js";
import { openWalkthrough, walkthroughKey } from "./walkthrough.js";

const KEYS_IN_A_ROW = 10; // on a phone
const STARTED_AGAIN = { title: "Started again", text: "The grid is empty. Undo brings your marks back." };

const isNoting = () => $("noting").ariaPressed === "true";
const switchNoting = () => ($("noting").ariaPressed = !isNoting());
const switchPhoto = () => $("photo-switch").hidden || showPhoto($("play-photo").hidden);
const hint = () => askForHint($("most-effective").checked);
const isOnPlayableCell = () => playableCells(session.game).includes(cursor.cell);

function enterDigit(digit, asCandidate = isNoting()) {
  const [{ game, advice }, { cell }] = [session, cursor];
  if (!asCandidate) return isOnPlayableCell() && session.move(withDigitSwitched(game, cell, digit));
  if (!openCells(game).includes(cell)) return;
  // A key changes what is seen: it strikes a candidate that a hint has lent, but writes one that is not showing.
  const { step, opened } = advice?.isHalf === false ? advice : {};
  const isLent = candidatesOf(game, step, opened)[cell]?.includes(digit) && !candidatesOf(game)[cell]?.includes(digit);
  session.move(withCandidateSwitched(game, cell, digit, isLent ? opened : []));
}

async function startAgain() {
  const question = { title: "Start again?", text: "This clears your digits and candidates.", yes: "Start again" };
  if (await confirmed(question)) session.move({ marks: {} }, STARTED_AGAIN);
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
  const grid = gridOf(session.game.puzzle);
  const keys = grid.size + 1;
  $("play-keys").style.setProperty("--keys", Math.ceil(keys / Math.ceil(keys / KEYS_IN_A_ROW)));
  fill(
    $("play-keys"),
    digitKeys(grid, (digit) => enterDigit(digit)),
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
  const byPlace = !/^\d$/.test(event.key) && event.shiftKey && event.code.match(/^Digit(\d)$/)?.[1];
  const asCandidate = isNoting() !== (event.shiftKey && !/^\d$/.test(event.key));
  const enter = (digit) => enterDigit(digit, asCandidate);
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (historyKey(event)) session.travel(historyKey(event));
  else if (typeDigit(byPlace || event.key, gridOf(session.game.puzzle), enter)) return true;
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
  "start-again": startAgain,
  "advice-offer": () => session.advice.offer.take(),
  "photo-switch": switchPhoto,
  "play-photo": switchPhoto,
  "play-undo": () => session.travel("undo"),
  "play-redo": () => session.travel("redo"),
  "play-export": exportGame,
};
for (const [id, action] of Object.entries(CLICKS)) $(id).addEventListener("click", action);
$("hint-choice").addEventListener("change", () => session.advice?.step && showHint($("most-effective").checked));

// A control that was clicked gives the keys back to the grid. Otherwise Space would press it again.
$("play").addEventListener("click", ({ target }) => {
  if (target.closest("button, [type=checkbox], [type=radio]")?.matches(":not(:focus-visible)")) cursor.focus();
});
