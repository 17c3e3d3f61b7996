// Drawing Play: the board or its photo, the advice, and the state of the controls.

import { $, fill, html } from "../dom.js";
import { Board } from "../grid/board.js";
import { showNotes, showStatus } from "../status.js";
import { atRest } from "./advice.js";
import { candidatesOf, remainderOf } from "./candidates.js";
import { isOfOpenFile } from "./from-file.js";
import { conflictsIn, doubtsOf, entriesOf, needsALook, unclearCells } from "./game.js";
import { savedGames } from "./saved-games.js";
import { session } from "./session.js";
import { drawWalkthrough, walkedTo } from "./walkthrough.js";

const board = new Board($("play-board"), { numbered: true });
export const { cursor } = board;

/** Show the photo in the board's place, or the board again. */
export function showPhoto(isShown) {
  $("photo-switch").ariaPressed = isShown;
  $("play-photo").hidden = !isShown;
}

function goTo(cell) {
  cursor.moveTo(cell);
  cursor.focus();
  $("game-bar").scrollIntoView({ block: "nearest" });
}

function drawBoard(game, { step, opened = [], mistakes = [] }) {
  const left = step && remainderOf(game, step, opened);
  const flags = {
    doubt: doubtsOf(game).flatMap(({ cells }) => cells),
    unclear: unclearCells(game),
    conflict: conflictsIn(game),
    mistake: mistakes,
  };
  const shaded = left ? [...new Set([...left.place, ...left.remove].map(({ cell }) => cell))] : [];
  const candidates = candidatesOf(game, opened);
  board.draw(game.layout, { entries: entriesOf(game), candidates, step: left, shaded, flags });
}

function drawAdvice({ tone = "plain", title, text, step }) {
  $("advice").className = `advice ${tone}`;
  // A screen reader would say the same words again at each move.
  if ($("advice-title").textContent !== title) $("advice-title").textContent = title;
  if ($("advice-text").textContent !== text) $("advice-text").textContent = text;
  $("legend").hidden = !step;
  $("apply").disabled = !step;
  $("apply").classList.toggle("primary", Boolean(step));
  $("hint").classList.toggle("primary", !step);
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
  if (source) showStatus($("game-status"), source.status);
  showNotes($("game-notes"), { doubts: doubtsOf(game), repairs: [] }, goTo);
  const photo = savedGames.photoOf(game.id);
  $("photo-switch").hidden = !photo;
  if (photo && $("play-photo").src !== photo) $("play-photo").src = photo;
}

let lastAdvice = null;

/** On a small screen an answer may lie beyond the edge, where it would go unread. */
function revealAdvice(advice) {
  if (advice && advice !== lastAdvice) $("advice").scrollIntoView({ block: "nearest" });
  lastAdvice = advice;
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
  revealAdvice(session.advice);
}
