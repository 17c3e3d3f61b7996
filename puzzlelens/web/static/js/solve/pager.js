// The open file's name, its pages, and the puzzles on the page.

import { $, fill, html } from "../dom.js";
import { openFile } from "../open-file.js";
import { statusName, toneOf } from "../status.js";
import { clamped } from "./mesh.js";

let isTyping = false; // a page number, which drawing must not overwrite

/** `choose(draft)` follows a click on a puzzle's number. */
export function drawPager(choose) {
  const { file, page, wantedPage, drafts, draft } = openFile;
  $("file-name").textContent = file.name;
  $("pager").hidden = page.pages < 2;
  $("page-number").max = page.pages;
  if (!isTyping) $("page-number").value = wantedPage;
  $("page-count").textContent = `of ${page.pages}`;
  $("page-back").disabled = wantedPage === 1;
  $("page-on").disabled = wantedPage === page.pages;

  const hadFocus = $("chips").contains(document.activeElement);
  const chip = (other, index) => {
    const { status } = other.outcome;
    const state = { class: toneOf(status), title: statusName(status), "aria-pressed": `${other === draft}` };
    return html("button", { ...state, "aria-label": `Puzzle ${index + 1}`, onclick: () => choose(other) }, index + 1);
  };
  fill($("chips"), drafts.length > 1 && drafts.map(chip));
  if (hadFocus) $("chips").querySelector("[aria-pressed=true]")?.focus();
}

function turnTo(number) {
  isTyping = false;
  const { page } = openFile;
  return openFile.turnTo(Number.isNaN(number) ? page.page : clamped(Math.round(number), 1, page.pages));
}

$("page-back").addEventListener("click", () => turnTo(openFile.wantedPage - 1));
$("page-on").addEventListener("click", () => turnTo(openFile.wantedPage + 1));
$("page-number").addEventListener("input", () => (isTyping = true));
$("page-number").addEventListener("blur", () => (isTyping = false));
$("page-number").addEventListener("change", (event) => turnTo(event.target.valueAsNumber));
$("close-file").addEventListener("click", () => openFile.close());
