// Downloads, and the dialog that offers a puzzle as a file.

import { Problem, ask, post } from "./api.js";
import { $, fill, html } from "./dom.js";
import { whileWaiting } from "./notice.js";

const LABELS = {
  json: "puzzlelens JSON",
  text: "Plain text",
  keen: "Keen game ID",
  fpuzzles: "f-puzzles JSON",
  sudokupad: "SudokuPad link",
  solo: "Solo game ID",
  unequal: "Unequal game ID",
  towers: "Towers game ID",
  sdm: "Sudoku line (.sdm)",
  sdk: "Sudoku grid (.sdk)",
  ipuz: "ipuz",
  svg: "Drawing (SVG)",
  pdf: "Printable PDF",
};
const DOWNLOAD_GRACE_MS = 60_000; // some browsers fetch the address only after asking where to save

let offered = null;
let saving = null; // the controller of the last download

/** Save a response as a file. The server chooses the suffix, and `stem` is the rest of the name. */
export async function download(stem, response) {
  const href = URL.createObjectURL(await response.blob());
  const [suffix] = response.headers.get("Content-Disposition").match(/\.\w+(?="$)/);
  html("a", { href, download: stem + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}

/** The dialog covers the page's notices, so it shows its own wait and its own errors. */
async function save(to) {
  const { stem, ...record } = offered;
  const { signal } = (saving = new AbortController());
  say({ wait: `Writing ${LABELS[to] ?? to}…` });
  try {
    await download(stem, await post("export", { ...record, to }, signal));
    $("export").close();
  } catch (error) {
    say({ refusal: error instanceof Problem ? error.message : "" });
    if (!(error instanceof Problem)) throw error;
  }
}

function say({ wait = "", refusal = "" }) {
  $("export-formats").disabled = Boolean(wait);
  $("export-wait").textContent = wait;
  $("export-refusal").textContent = refusal;
}

/** Offer the formats that can hold a record: { puzzle, title, entries, candidates, corner_notes, stem }. */
export async function offerExport(record) {
  const asked = (signal) => ask("formats", { puzzle: record.puzzle }, signal);
  const { formats } = await whileWaiting("export", "Listing the formats…", asked);
  offered = record;
  fill(
    $("export-formats"),
    formats.map((name) => html("button", { onclick: () => save(name) }, LABELS[name] ?? name)),
  );
  say({});
  $("export").showModal();
}

$("export-close").addEventListener("click", () => $("export").close());
$("export").addEventListener("close", () => saving?.abort());
