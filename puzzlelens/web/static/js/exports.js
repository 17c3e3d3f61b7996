// Downloads, and the dialog that offers a puzzle as a file.

import { Problem, ask, post } from "./api.js";
import { $, fill, html } from "./dom.js";

const LABELS = {
  json: "puzzlelens JSON",
  text: "Plain text",
  keen: "Keen game ID",
  fpuzzles: "f-puzzles JSON",
  sudokupad: "SudokuPad link",
  solo: "Solo game ID",
  sdm: "Sudoku line (.sdm)",
  sdk: "Sudoku grid (.sdk)",
  ipuz: "ipuz",
  svg: "Drawing (SVG)",
  pdf: "Printable PDF",
};
const DOWNLOAD_GRACE_MS = 60_000; // some browsers fetch the address only after asking where to save

let offered = null;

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

/** Offer the formats that can hold a record: { puzzle, title, entries, candidates, corner_notes, stem }. */
export async function offerExport(record) {
  const { formats } = await ask("formats", { puzzle: record.puzzle });
  offered = record;
  fill(
    $("export-formats"),
    formats.map((name) => html("button", { onclick: () => save(name) }, LABELS[name] ?? name)),
  );
  $("export-refusal").textContent = "";
  $("export").showModal();
}

$("export-close").addEventListener("click", () => $("export").close());
