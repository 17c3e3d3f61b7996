// The ways out of Solve: the answer drawn on the photo, a puzzle file, and a link to SudokuPad.

import { post, upload } from "../api.js";
import { arrowColour } from "../arrow-colour.js";
import { Inquiry } from "../correct/inquiry.js";
import { $ } from "../dom.js";
import { download, offerExport } from "../exports.js";
import { whileWaiting } from "../notice.js";
import { openFile } from "../open-file.js";
import { meshOf, turnFor } from "./photo.js";

const OUR_STATUSES = ["unfinished", "checking", "unchecked"];

const addressOf = async (record, signal) =>
  (await (await post("export", { ...record, to: "sudokupad" }, signal)).text()).trim();
// The address is fetched ahead, as browsers block a tab that opens after a wait.
const addresses = new Inquiry(addressOf, drawOutputs);

/** Such as "book-page3". */
function pageStem() {
  const { file, page } = openFile;
  return file.name.replace(/\.\w+$/, "") + (page.pages > 1 ? `-page${page.page}` : "");
}

function puzzleStem() {
  const { drafts, draft } = openFile;
  return pageStem() + (drafts.length > 1 ? `-puzzle${drafts.indexOf(draft) + 1}` : "");
}

export function drawOutputs() {
  const record = openFile.draft?.record;
  const { answer, problem } = record ? addresses.about(record) : {};
  const link = $("sudokupad");
  $("solve-export").disabled = !record;
  link.hidden = Boolean(problem?.isFinal); // SudokuPad cannot hold this puzzle
  if (answer || problem) link.href = answer ?? "#solve";
  else link.removeAttribute("href");
}

/** Where the address could not be fetched ahead, a click asks again. */
async function followLink(event) {
  const { record } = openFile.draft;
  if (!addresses.about(record).problem) return;
  event.preventDefault();
  const address = await whileWaiting("link", "Making the link…", (signal) => addressOf(record, signal));
  addresses.retry();
  drawOutputs();
  open(address, "_blank", "noreferrer");
}

function resultOf(draft) {
  const { status, solution = null, open = [], doubts, repairs } = draft.outcome;
  const { record, reading } = draft;
  return {
    status: OUR_STATUSES.includes(status) ? "review" : status,
    [record ? "puzzle" : "partial"]: draft.puzzle,
    solution,
    open,
    doubts,
    repairs,
    ...draft.handwriting,
    corners: reading.corners,
    mesh: meshOf(draft),
    gap: reading.gap ?? [0, 0],
  };
}

async function downloadOverlay() {
  const [{ file, page, drafts, draft }, stem] = [openFile, `${pageStem()}-answer`];
  await whileWaiting("overlay", "Drawing the answer…", async (signal) => {
    await Promise.all(drafts.map((each) => each.settled()));
    const colour = $("trace").checked ? arrowColour : null;
    const turn = turnFor(drafts, draft);
    const options = { page: page.page, puzzles: drafts.map(resultOf), arrow_colour: colour, turn };
    await download(stem, await upload("overlay", file, options, signal));
  });
}

$("sudokupad").addEventListener("click", followLink);
$("overlay").addEventListener("click", downloadOverlay);
$("solve-export").addEventListener("click", () => offerExport({ ...openFile.draft.record, stem: puzzleStem() }));
