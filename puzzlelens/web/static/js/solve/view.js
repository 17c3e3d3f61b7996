// Solve: the puzzles on the photo, with the answer hidden until it is asked for.

import { upload } from "../api.js";
import { arrowColour } from "../arrow-colour.js";
import { desk } from "../desk.js";
import { $, fill, html } from "../dom.js";
import { download, linkToSudokuPad, offerExport } from "../exports.js";
import { Board } from "../grid/board.js";
import { allCells, digitsOf } from "../grid/cells.js";
import { nameOf } from "../grid/figure.js";
import { whileWaiting } from "../notice.js";
import { flagsOf, showNotes, showStatus, toneOf } from "../status.js";
import { addView, isShowing } from "../views.js";
import { markCorners } from "./corners.js";
import "./intake.js";
import { Photo, meshOf } from "./photo.js";

const photo = new Photo($("photo"), { onPick: toggle, onChoose: (proof) => desk.choose(proof) });
const board = new Board($("solve-board"), { onPick: toggle });
const cursor = () => (desk.page.photo ? photo : board).cursor;
const stem = () => desk.file.name.replace(/\.\w+$/, "");

const revealedByProof = new WeakMap();

function revealed(proof) {
  if (!revealedByProof.has(proof)) revealedByProof.set(proof, new Set());
  return revealedByProof.get(proof);
}

/** The cells that have an answer to show. */
function openCells(proof) {
  const { status, solution } = proof.outcome;
  if (!solution || !proof.puzzle || status === "answer-key") return [];
  return allCells(solution.length).filter((cell) => !proof.figure.givens[cell]);
}

function answersOf(proof) {
  const digits = digitsOf(proof.outcome.solution);
  const cells = openCells(proof).filter((cell) => revealed(proof).has(cell));
  return Object.fromEntries(cells.map((cell) => [cell, digits[cell]]));
}

const hiddenCells = (proof) => openCells(proof).filter((cell) => !revealed(proof).has(cell));

function toggle(cell) {
  if (!revealed(desk.proof).delete(cell)) revealed(desk.proof).add(cell);
  draw();
}

/** Show the cell under the cursor, or else the next that is hidden. */
function revealOne() {
  const hidden = hiddenCells(desk.proof);
  const cell = hidden.find((other) => other >= cursor().cell) ?? hidden[0];
  if (!cell) return;
  cursor().moveTo(cell);
  toggle(cell);
}

function toggleAll() {
  revealedByProof.set(desk.proof, new Set(hiddenCells(desk.proof).length ? openCells(desk.proof) : []));
  draw();
}

function goTo(cell) {
  cursor().moveTo(cell);
  cursor().focus();
}

function drawFile() {
  const { file, page, proofs, proof } = desk;
  $("file-name").textContent = file.name;
  $("pager").hidden = page.pages < 2;
  Object.assign($("page-number"), { value: page.page, max: page.pages });
  $("page-count").textContent = `of ${page.pages}`;
  $("page-back").disabled = page.page === 1;
  $("page-on").disabled = page.page === page.pages;

  const hadFocus = $("chips").contains(document.activeElement);
  const chip = (other, index) => {
    const state = { class: toneOf(other.outcome.status), "aria-pressed": `${other === proof}` };
    return html(
      "button",
      { ...state, "aria-label": `Puzzle ${index + 1}`, onclick: () => desk.choose(other) },
      index + 1,
    );
  };
  fill($("chips"), proofs.length > 1 && proofs.map(chip));
  if (hadFocus) $("chips").querySelector("[aria-pressed=true]")?.focus();

  $("no-puzzle").hidden = Boolean(proof);
  $("no-puzzle-text").textContent = page.error ?? "No puzzle was found on this page.";
  for (const part of document.querySelectorAll("[data-needs-proof]")) part.hidden = !proof;
  for (const part of document.querySelectorAll("[data-needs-photo]")) part.classList.toggle("gone", !page.photo);
  $("solve-board").classList.toggle("gone", Boolean(page.photo) || !proof);
}

function drawPuzzle(proof) {
  const { puzzle, record, outcome } = proof;
  $("puzzle-name").textContent = puzzle ? nameOf(puzzle) : `${proof.figure.size}×${proof.figure.size} grid`;
  $("caption").textContent = proof.reading.caption;
  showStatus($("solve-status"), outcome.status);
  showNotes($("solve-notes"), outcome, goTo);

  const [open, hidden] = [openCells(proof).length, hiddenCells(proof).length];
  const answer = outcome.status === "many-solutions" ? "one answer" : "the answer";
  $("reveal").hidden = !open;
  $("reveal-all").textContent = `${hidden ? "Show" : "Hide"} ${answer}`;
  $("reveal-one").disabled = !hidden;
  $("traced").hidden = !proof.figure.arrows.length;
  $("to-play").classList.toggle("gone", !record);
  $("solve-export").disabled = !record;
  linkToSudokuPad($("sudokupad"), record);
}

function draw() {
  $("welcome").hidden = Boolean(desk.file);
  $("opened").hidden = !desk.file;
  if (!desk.file) return;
  const { page, proofs, proof } = desk;
  drawFile();
  if (proof) drawPuzzle(proof);
  if (page.photo) {
    photo.draw(page.photo, proofs, proof, { answersOf, zoomed: $("zoom").checked, withArrows: $("trace").checked });
  } else if (proof) {
    board.draw(proof.figure, { entries: proof.entries, answers: answersOf(proof), flags: flagsOf(proof.outcome) });
  }
}

async function downloadOverlay() {
  const puzzles = desk.proofs.map((proof) => {
    const { status, solution = null, doubts, repairs } = proof.outcome;
    const result = {
      puzzle: proof.puzzle,
      entries: proof.entries,
      corners: proof.reading.corners,
      mesh: meshOf(proof),
    };
    return {
      ...result,
      status: ["unfinished", "checking"].includes(status) ? "review" : status,
      solution,
      doubts,
      repairs,
    };
  });
  const options = { page: desk.page.page, puzzles, arrow_colour: $("trace").checked ? arrowColour : null };
  const save = async (signal) => download(`${stem()}-answer`, await upload("overlay", desk.file, options, signal));
  await whileWaiting("overlay", "Drawing the answer…", save);
}

function key(event) {
  if (!desk.proof || event.ctrlKey || event.metaKey) return false;
  const onGrid = event.target.matches("[role=grid]");
  if (onGrid && cursor().key(event)) return true;
  const action = { " ": onGrid && (() => toggle(cursor().cell)), Enter: revealOne, a: toggleAll, A: toggleAll }[
    event.key
  ];
  if (action) action();
  return Boolean(action);
}

let shownPage = null;
desk.addEventListener("change", () => {
  if (desk.page !== shownPage) $("zoom").checked = desk.proofs.length === 1;
  shownPage = desk.page;
  if (isShowing("solve")) draw();
});

const turnTo = (number) => desk.open(desk.file, Math.max(1, Math.min(Math.round(number) || 1, desk.page.pages)));
$("page-back").addEventListener("click", () => turnTo(desk.page.page - 1));
$("page-on").addEventListener("click", () => turnTo(desk.page.page + 1));
$("page-number").addEventListener("change", (event) => turnTo(event.target.valueAsNumber));
$("reveal-one").addEventListener("click", revealOne);
$("reveal-all").addEventListener("click", toggleAll);
$("zoom").addEventListener("change", draw);
$("trace").addEventListener("change", draw);
$("overlay").addEventListener("click", downloadOverlay);
$("solve-export").addEventListener("click", () => offerExport({ ...desk.proof.record, stem: stem() }));
$("close-file").addEventListener("click", () => desk.close());
for (const button of document.querySelectorAll("[data-marks-corners]")) {
  button.addEventListener("click", () => markCorners());
}

addView("solve", {
  key,
  enter() {
    draw();
    if (desk.proof) cursor().focus();
  },
});
