// The dialog that hands a puzzle on: as a file in any format, or to SudokuPad.

import { Problem, post } from "./api.js";
import { $, fill, html } from "./dom.js";

const LABELS = {
  json: "puzzlelens JSON",
  text: "Plain text",
  keen: "Keen game ID",
  fpuzzles: "f-puzzles JSON",
  sudokupad: "SudokuPad link",
  sdm: "Sudoku line (.sdm)",
  sdk: "Sudoku grid (.sdk)",
  ipuz: "ipuz",
  svg: "Drawing (SVG)",
  pdf: "Printable PDF",
};
const DOWNLOAD_GRACE_MS = 60_000; // some browsers fetch the address only after asking where to save

let offered = null;
let linked = null;

/** Save a response as a file. The server chooses the suffix, and `stem` is the rest of the name. */
export async function download(stem, response) {
  const href = URL.createObjectURL(await response.blob());
  const [suffix] = response.headers.get("Content-Disposition").match(/\.\w+(?="$)/);
  html("a", { href, download: stem + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}

async function save(to) {
  const { stem, ...record } = offered;
  $("export-refusal").textContent = "";
  try {
    await download(stem, await post("export", { ...record, to }));
    $("export").close();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    $("export-refusal").textContent = error.message;
  }
}

export function listFormats(names) {
  fill(
    $("export-formats"),
    names.map((name) => html("button", { onclick: () => save(name) }, LABELS[name] ?? name)),
  );
}

/** `record` is { puzzle, title, entries, stem }. */
export function offerExport(record) {
  offered = record;
  $("export-refusal").textContent = "";
  $("export").showModal();
}

/** Point a link at the puzzle in SudokuPad. That is done ahead, as browsers block a tab that opens after a wait. */
export async function linkToSudokuPad(link, record) {
  const wanted = JSON.stringify(record);
  if (wanted === linked) return;
  linked = wanted;
  link.removeAttribute("href");
  if (!record) return;
  // A puzzle that SudokuPad cannot hold keeps a dead link; the export dialog gives the reason.
  const address = await post("export", { ...record, to: "sudokupad" }).then(
    (answer) => answer.text(),
    () => null,
  );
  if (address && wanted === linked) link.href = address.trim();
}

$("export-close").addEventListener("click", () => $("export").close());
