// Play: enter digits and candidates, with hints that are shown before they are applied.

import { $ } from "../dom.js";
import { openFile } from "../open-file.js";
import { addView, isShowing } from "../views.js";
import { key, layOutKeypad } from "./controls.js";
import { followStatus, offerAgain, offeredGame } from "./from-file.js";
import { offerNewPuzzles, startNewPuzzle } from "./new-puzzle.js";
import { drawRecent } from "./recent.js";
import { savedGames } from "./saved-games.js";
import { cursor, drawGame } from "./screen.js";
import { session } from "./session.js";

function draw() {
  if (!isShowing("play")) return;
  drawGame();
  drawRecent();
}

/** Open the file's puzzle if that is news, or else the last game if none is open. */
async function openNext() {
  const game = (await offeredGame()) ?? (session.game ? null : session.lastGame);
  if (game) await session.open(game);
  return game;
}

async function enter() {
  draw();
  const form = offerNewPuzzles();
  // The last game may be the solution of the one that is about to open.
  $("play-stage").classList.add("veiled");
  const game = await openNext().finally(() => $("play-stage").classList.remove("veiled"));
  followStatus();
  cursor.focus();
  await form;
  if (!game && !session.game) await startNewPuzzle();
}

session.addEventListener("change", draw);
session.addEventListener("open", () => {
  layOutKeypad();
  if (!isShowing("play")) return;
  scrollTo(0, 0);
  cursor.focus();
});
savedGames.addEventListener("change", drawRecent);
openFile.addEventListener("change", () => {
  followStatus();
  draw();
});
$("to-play").addEventListener("click", offerAgain);

addView("play", { enter, key });
