// Drawing Play: the board or its photo, the advice, and the state of the controls.

import { $, bringIntoView, fill, html } from "../dom.js";
import { Board } from "../grid/board.js";
import { showNotes, showStatus } from "../status.js";
import { atRest } from "./advice.js";
import { candidatesOf, remainderOf } from "./candidates.js";
import { isOfOpenFile } from "./from-file.js";
import { conflictsIn, doubtsOf, entriesOf, needsALook, unclearCells } from "./game.js";
import { savedGames } from "./saved-games.js";
import { session } from "./session.js";
import { drawWalkthrough, walkedTo } from "./walkthrough.js";

const board = new Board($("play-board"), { zoomButton: $("play-zoom"), numbered: true });
export const { cursor } = board;

/** Show the photo in the board's place, or the board again. */
export function showPhoto(isShown) {
  $("photo-switch").ariaPressed = isShown;
  $("play-photo").hidden = !isShown;
}

const changedBy = ({ place, remove }) => [...new Set([...place, ...remove].map(({ cell }) => cell))];

function goTo(cell) {
  cursor.moveTo(cell);
  cursor.focus();
  board.reveal([cell]);
  bringIntoView($("game-bar"));
}

function drawBoard(game, { step, opened, isHalf, mistakes = [] }) {
  const left = step && !isHalf ? remainderOf(game, step, opened) : null;
  const flags = {
    doubt: doubtsOf(game).flatMap(({ cells }) => cells),
    unclear: unclearCells(game),
    conflict: conflictsIn(game),
    mistake: mistakes,
  };
  const shaded = left ? changedBy(left).filter((cell) => !step.about.includes(cell)) : [];
  const candidates = candidatesOf(game, left, opened);
  board.draw(game.layout, { entries: entriesOf(game), candidates, step: left, subjects: step, shaded, flags });
}

function drawAdvice({ tone = "plain", title, text, step, isHalf, offer }) {
  const isWhole = Boolean(step) && !isHalf;
  $("advice").className = `advice ${tone}`;
  // A screen reader would say the same words again at each move.
  if ($("advice-title").textContent !== title) $("advice-title").textContent = title;
  if ($("advice-text").textContent !== text) $("advice-text").textContent = text;
  Object.assign($("advice-offer"), { hidden: !offer, textContent: offer?.label });
  $("legend").hidden = !isWhole;
  $("apply").disabled = !isWhole;
  $("apply").classList.toggle("primary", isWhole);
  $("hint").classList.toggle("primary", !isWhole);
  $("hint").textContent = isHalf ? "Why?" : "Hint";
}

function drawPuzzle(game) {
  const { layout, title, ruleText, source } = game;
  $("game-name").textContent = layout.name;
  $("game-title").textContent = title;
  fill(
    $("game-rules"),
    layout.rules.map((rule) => html("li", {}, rule)),
  );
  $("game-rule-text").textContent = ruleText ? `In the puzzle’s own words: ${ruleText}` : "";
  $("play-colour").hidden = !$("play-board").querySelector("[data-role=arrow]");
  $("game-status").hidden = !needsALook(game);
  $("game-doubts").hidden = !doubtsOf(game).length;
  $("game-correct").hidden = !isOfOpenFile(game);
  if (source) showStatus($("game-status"), source);
  showNotes($("game-notes"), { doubts: doubtsOf(game) }, { goTo });
  const photo = savedGames.photoOf(game.id);
  $("photo-switch").hidden = !photo;
  if (photo && $("play-photo").src !== photo) $("play-photo").src = photo;
}

let revealed = null;

/** On a small screen the button that was pressed may be far from the board and the advice, which answer it. */
function revealAnswer(answer, { step, isHalf, mistakes = [] }) {
  if (answer && answer !== revealed) {
    bringIntoView($("play-stage"), $("advice"));
    board.reveal(step ? [...step.about, ...(isHalf ? [] : changedBy(step))] : mistakes);
  }
  revealed = answer;
}

export function drawGame() {
  const { walk, history } = session;
  $("play").classList.toggle("without-game", !session.game);
  if (!session.game) return;
  const { game, advice } = walk ? walkedTo(walk) : session;
  showPhoto(false);
  drawBoard(game, advice ?? {});
  drawAdvice(advice ?? atRest(game));
  drawPuzzle(game);
  $("automatic").checked = game.isAutomatic;
  $("play-undo").disabled = !history.canUndo;
  $("play-redo").disabled = !history.canRedo;
  // The button that opened or closed the walkthrough is about to be hidden, and the focus must not go with it.
  if ($("play").classList.contains("walking") !== Boolean(walk)) cursor.focus();
  $("play").classList.toggle("walking", Boolean(walk));
  if (walk) drawWalkthrough(walk);
  revealAnswer(walk ?? advice, advice ?? {});
}
