// Solve: the puzzles on the photo, with the answer hidden until it is asked for.

import { upload } from "../api.js";
import { arrowColour } from "../arrow-colour.js";
import { openFile } from "../open-file.js";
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

const photo = new Photo($("photo"), { onPick: toggle, onChoose: (draft) => openFile.choose(draft) });
const board = new Board($("solve-board"), { onPick: toggle });
const cursor = () => (openFile.page.photo ? photo : board).cursor;
const stem = () => openFile.file.name.replace(/\.\w+$/, "");

const revealedByDraft = new WeakMap();

function revealed(draft) {
  if (!revealedByDraft.has(draft)) revealedByDraft.set(draft, new Set());
  return revealedByDraft.get(draft);
}

/** The cells that have an answer to show. */
function openCells(draft) {
  const { status, solution } = draft.outcome;
  if (!solution || !draft.puzzle || status === "answer-key") return [];
  return allCells(solution.length).filter((cell) => !draft.figure.givens[cell]);
}

function answersOf(draft) {
  const digits = digitsOf(draft.outcome.solution);
  const cells = openCells(draft).filter((cell) => revealed(draft).has(cell));
  return Object.fromEntries(cells.map((cell) => [cell, digits[cell]]));
}

const hiddenCells = (draft) => openCells(draft).filter((cell) => !revealed(draft).has(cell));

function toggle(cell) {
  if (!revealed(openFile.draft).delete(cell)) revealed(openFile.draft).add(cell);
  draw();
}

/** Show the cell under the cursor, or else the next that is hidden. */
function revealOne() {
  const hidden = hiddenCells(openFile.draft);
  const cell = hidden.find((other) => other >= cursor().cell) ?? hidden[0];
  if (!cell) return;
  cursor().moveTo(cell);
  toggle(cell);
}

function toggleAll() {
  revealedByDraft.set(openFile.draft, new Set(hiddenCells(openFile.draft).length ? openCells(openFile.draft) : []));
  draw();
}

function goTo(cell) {
  cursor().moveTo(cell);
  cursor().focus();
}

function drawFile() {
  const { file, page, drafts, draft } = openFile;
  $("file-name").textContent = file.name;
  $("pager").hidden = page.pages < 2;
  Object.assign($("page-number"), { value: page.page, max: page.pages });
  $("page-count").textContent = `of ${page.pages}`;
  $("page-back").disabled = page.page === 1;
  $("page-on").disabled = page.page === page.pages;

  const hadFocus = $("chips").contains(document.activeElement);
  const chip = (other, index) => {
    const state = { class: toneOf(other.outcome.status), "aria-pressed": `${other === draft}` };
    return html(
      "button",
      { ...state, "aria-label": `Puzzle ${index + 1}`, onclick: () => openFile.choose(other) },
      index + 1,
    );
  };
  fill($("chips"), drafts.length > 1 && drafts.map(chip));
  if (hadFocus) $("chips").querySelector("[aria-pressed=true]")?.focus();

  $("no-puzzle").hidden = Boolean(draft);
  $("no-puzzle-text").textContent = page.error ?? "No puzzle was found on this page.";
  for (const part of document.querySelectorAll("[data-needs-draft]")) part.hidden = !draft;
  for (const part of document.querySelectorAll("[data-needs-photo]")) part.classList.toggle("gone", !page.photo);
  $("solve-board").classList.toggle("gone", Boolean(page.photo) || !draft);
}

function drawPuzzle(draft) {
  const { puzzle, record, outcome } = draft;
  $("puzzle-name").textContent = puzzle ? nameOf(puzzle) : `${draft.figure.size}×${draft.figure.size} grid`;
  $("caption").textContent = draft.reading.caption;
  showStatus($("solve-status"), outcome.status);
  showNotes($("solve-notes"), outcome, goTo);

  const [open, hidden] = [openCells(draft).length, hiddenCells(draft).length];
  const answer = outcome.status === "many-solutions" ? "one answer" : "the answer";
  $("reveal").hidden = !open;
  $("reveal-all").textContent = `${hidden ? "Show" : "Hide"} ${answer}`;
  $("reveal-one").disabled = !hidden;
  $("traced").hidden = !draft.figure.arrows.length;
  $("to-play").classList.toggle("gone", !record);
  $("solve-export").disabled = !record;
  linkToSudokuPad($("sudokupad"), record);
}

function draw() {
  $("welcome").hidden = Boolean(openFile.file);
  $("opened").hidden = !openFile.file;
  if (!openFile.file) return;
  const { page, drafts, draft } = openFile;
  drawFile();
  if (draft) drawPuzzle(draft);
  if (page.photo) {
    photo.draw(page.photo, drafts, draft, { answersOf, zoomed: $("zoom").checked, withArrows: $("trace").checked });
  } else if (draft) {
    board.draw(draft.figure, { entries: draft.entries, answers: answersOf(draft), flags: flagsOf(draft.outcome) });
  }
}

async function downloadOverlay() {
  const puzzles = openFile.drafts.map((draft) => {
    const { status, solution = null, doubts, repairs } = draft.outcome;
    const result = {
      puzzle: draft.puzzle,
      entries: draft.entries,
      corners: draft.reading.corners,
      mesh: meshOf(draft),
    };
    return {
      ...result,
      status: ["unfinished", "checking"].includes(status) ? "review" : status,
      solution,
      doubts,
      repairs,
    };
  });
  const options = { page: openFile.page.page, puzzles, arrow_colour: $("trace").checked ? arrowColour : null };
  const save = async (signal) => download(`${stem()}-answer`, await upload("overlay", openFile.file, options, signal));
  await whileWaiting("overlay", "Drawing the answer…", save);
}

function key(event) {
  if (!openFile.draft || event.ctrlKey || event.metaKey) return false;
  const onGrid = event.target.matches("[role=grid]");
  if (onGrid && cursor().key(event)) return true;
  const action = { " ": onGrid && (() => toggle(cursor().cell)), Enter: revealOne, a: toggleAll, A: toggleAll }[
    event.key
  ];
  if (action) action();
  return Boolean(action);
}

let shownPage = null;
openFile.addEventListener("change", () => {
  if (openFile.page !== shownPage) $("zoom").checked = openFile.drafts.length === 1;
  shownPage = openFile.page;
  if (isShowing("solve")) draw();
});

const turnTo = (number) => openFile.open(openFile.file, Math.max(1, Math.min(Math.round(number) || 1, openFile.page.pages)));
$("page-back").addEventListener("click", () => turnTo(openFile.page.page - 1));
$("page-on").addEventListener("click", () => turnTo(openFile.page.page + 1));
$("page-number").addEventListener("change", (event) => turnTo(event.target.valueAsNumber));
$("reveal-one").addEventListener("click", revealOne);
$("reveal-all").addEventListener("click", toggleAll);
$("zoom").addEventListener("change", draw);
$("trace").addEventListener("change", draw);
$("overlay").addEventListener("click", downloadOverlay);
$("solve-export").addEventListener("click", () => offerExport({ ...openFile.draft.record, stem: stem() }));
$("close-file").addEventListener("click", () => openFile.close());
for (const button of document.querySelectorAll("[data-marks-corners]")) {
  button.addEventListener("click", () => markCorners());
}

addView("solve", {
  key,
  enter() {
    draw();
    if (openFile.draft) cursor().focus();
  },
});
