// Solve: the puzzles on the photo, with the answer hidden until it is asked for.

import { $, bringIntoView, counted } from "../dom.js";
import { Board } from "../grid/board.js";
import { compareCells } from "../grid/cells.js";
import { openFile } from "../open-file.js";
import { flagsOf, showNotes, showStatus } from "../status.js";
import { addView, isShowing } from "../views.js";
import { answeredCells, answersOf, hiddenCells, switchAllAnswers, switchAnswer } from "./answers.js";
import "./intake.js";
import { drawKept } from "./kept-list.js";
import { drawOutputs } from "./outputs.js";
import { drawPager } from "./pager.js";
import { Photo } from "./photo.js";
import { readByCorners } from "./reread.js";
import { drawRules } from "./rules.js";

const PHONE = matchMedia("(max-width: 760px), (max-height: 500px)");

const photo = new Photo($("photo"), { zoomButton: $("solve-zoom"), onPick: pick, onChoose: choose });
const board = new Board($("solve-board"), { zoomButton: $("solve-zoom"), onPick: toggle });
const stage = () => (openFile.page.photo ? photo : board);
const cursor = () => stage().cursor;

let shownPage = null;

/** On a phone the cells of a whole page are too small to read or to tap. */
function choose(draft) {
  $("zoom").checked ||= PHONE.matches;
  openFile.choose(draft);
}

function pick(cell) {
  if (PHONE.matches && !$("zoom").checked && openFile.drafts.length > 1) choose(openFile.draft);
  else toggle(cell);
}

function toggle(cell) {
  switchAnswer(openFile.draft, cell);
  draw();
}

function toggleAll() {
  switchAllAnswers(openFile.draft);
  draw();
}

/** Show the cell under the cursor, or else the next that is hidden. */
function revealOne() {
  const hidden = hiddenCells(openFile.draft);
  const cell = hidden.find((other) => compareCells(other, cursor().cell) >= 0) ?? hidden[0];
  if (!cell) return;
  cursor().moveTo(cell);
  stage().reveal([cell]);
  toggle(cell);
}

function goTo(cell) {
  if (cursor().grid.has(cell)) cursor().moveTo(cell);
  cursor().focus();
  stage().reveal([cursor().cell]);
  bringIntoView($("solve-stage"));
}

async function markGrid(draft) {
  await readByCorners(draft);
  bringIntoView($("solve-stage"));
}

function undoReading() {
  const { draft } = openFile;
  if (draft.isReread) draft.travel("undo");
  else openFile.removeGrid(draft);
}

function handwritingInWords({ entries, candidates, unclear }) {
  const [digits, noted] = [entries, candidates].map((byCell) =>
    Object.keys(byCell).filter((c) => !unclear.includes(c)),
  );
  const parts = [
    digits.length && counted(digits.length, "digit"),
    noted.length && `candidates in ${counted(noted.length, "cell")}`,
  ].filter(Boolean);
  const read = parts.length ? `Of your own marks we read ${parts.join(" and ")}. ` : "";
  return read + (unclear.length ? `We could not read your marks in ${unclear.join(", ")}.` : "");
}

function drawPuzzle(draft) {
  const { record, outcome, remarks, reading, figure } = draft;
  const isSized = draft.puzzle || outcome.solution;
  $("puzzle-name").textContent = outcome.name ?? (isSized ? `${figure.size}×${figure.size} grid` : "Grid");
  $("caption").textContent = reading.caption;
  showStatus($("solve-status"), outcome);
  // Other doubts are settled in Correct, where our reading stands beside the print.
  const doubts = remarks.doubts.map((doubt) => (doubt.rule ? doubt : { ...doubt, answers: [] }));
  showNotes($("solve-notes"), { ...remarks, doubts, unclear: [] }, { goTo });
  $("solve-rule-text").textContent = reading.rule_text ?? "";
  $("solve-handwriting").textContent = handwritingInWords(draft.handwriting);
  $("reread").hidden = !draft.isEdited || draft.hasCorrections;
  $("reread-corners").hidden = !reading.place;
  $("reread-text").textContent = draft.isReread ? "This grid was read again." : "This grid was added.";

  const hidden = hiddenCells(draft).length;
  const answer = remarks.open.length ? "what is certain" : "the answer";
  $("reveal").hidden = !answeredCells(draft).length;
  $("reveal-all").textContent = `${hidden ? "Show" : "Hide"} ${answer}`;
  $("reveal-one").disabled = !hidden;
  $("traced").hidden = !draft.puzzle;
  $("to-play").classList.toggle("gone", !record);
  drawRules(draft, Boolean(openFile.page.photo));
  drawOutputs();
}

function draw() {
  const { file, page, drafts, draft } = openFile;
  $("welcome").hidden = Boolean(file);
  $("opened").hidden = !file;
  if (!file) return drawKept();
  drawPager(choose);
  $("no-puzzle").hidden = Boolean(draft);
  $("no-puzzle-text").textContent = page.error ?? "No puzzle was found on this page.";
  for (const part of document.querySelectorAll("[data-needs-draft]")) part.hidden = !draft;
  for (const part of document.querySelectorAll("[data-needs-photo]")) part.classList.toggle("gone", !page.photo);
  $("solve-board").classList.toggle("gone", Boolean(page.photo) || !draft);
  if (draft) drawPuzzle(draft);
  if (page.photo) {
    photo.draw(page.photo, drafts, draft, { zoomed: $("zoom").checked, traced: $("trace").checked });
  } else if (draft) {
    const answers = draft.figure.key ?? answersOf(draft);
    board.draw(draft.drawing, { ...draft.handwriting, answers, flags: flagsOf(draft.remarks) });
  } else $("solve-zoom").hidden = true;
}

function key(event) {
  if (!openFile.draft || event.ctrlKey || event.metaKey) return false;
  const onGrid = event.target.matches("[role=grid]");
  if (onGrid && cursor().key(event)) return true;
  const actions = { " ": onGrid && (() => toggle(cursor().cell)), enter: revealOne, a: toggleAll };
  const action = actions[event.key.toLowerCase()];
  if (action) action();
  return Boolean(action);
}

openFile.addEventListener("change", () => {
  const { page, drafts } = openFile;
  if (page !== shownPage) {
    $("zoom").checked = drafts.length === 1;
    // Arrows are hard to follow in a photo. Other clues are plain enough as they are printed.
    $("trace").checked = drafts.some(({ puzzle }) => puzzle?.arrows?.length);
  }
  shownPage = page;
  if (isShowing("solve")) draw();
});

$("reveal-one").addEventListener("click", revealOne);
$("reveal-all").addEventListener("click", toggleAll);
$("zoom").addEventListener("change", draw);
$("trace").addEventListener("change", draw);
$("reread-undo").addEventListener("click", undoReading);
$("reread-corners").addEventListener("click", () => markGrid(openFile.draft));
for (const button of document.querySelectorAll("[data-marks-corners]")) {
  button.addEventListener("click", () => markGrid(null));
}

addView("solve", {
  key,
  enter() {
    draw();
    if (openFile.draft) cursor().focus();
  },
});
