// Reading one grid of the open page again: within corners that were marked, or under written rules.

import { Problem, askAbout } from "../api.js";
import { confirmed } from "../confirm.js";
import { markCorners } from "../corners/dialog.js";
import { whileWaiting } from "../notice.js";
import { openFile } from "../open-file.js";
import { statusName } from "../status.js";
import { overlap } from "./mesh.js";

const badTries = new WeakMap(); // by page, the { corners, size } of its last try, unless that gave a solved puzzle

/** Ask before a new reading takes the place of corrections, or of a solved puzzle that it does not match. */
async function mayReplace(draft, reading) {
  const isWorse = draft.outcome.status === "solved" && reading.status !== "solved";
  if (!draft.hasCorrections && !isWorse) return true;
  const present = draft.hasCorrections ? "your corrections to this grid" : "a reading that has one solution";
  const text = `The new reading (${statusName(reading.status)}) would replace ${present}. Undo can bring that back.`;
  return confirmed({ title: "Replace this puzzle?", text, yes: "Replace" });
}

/** Mark a grid's corners, starting from those of `draft` or of a bad try. It replaces any grid found there before. */
export async function readByCorners(draft = null) {
  openFile.stay();
  const { file, page, drafts } = openFile;
  const draftAt = (corners) => [draft, ...drafts].find((each) => each && overlap(corners, each.reading.corners));
  const isSizeKnown = draft && !draft.figure.grids && (draft.isCorrected || draft.outcome.status === "solved");
  const asRead = draft && { corners: draft.reading.corners, size: isSizeKnown ? draft.figure.size : null };
  const marked = await markCorners({
    photo: page.photo,
    found: drafts.filter((other) => other !== draft).map(({ reading }) => reading.corners),
    ...(draft ? (draft.reading.place ?? asRead) : badTries.get(page)),
    async read(corners, size, signal) {
      const before = draftAt(corners);
      const [place, rules] = [{ corners, size }, before?.reading.rules ?? []];
      badTries.set(page, place);
      const reading = await askAbout("corners", file, { page: page.page, ...place, rules }, signal);
      if (reading.status === "solved") badTries.delete(page);
      if (before && !(await mayReplace(before, reading))) return null;
      return { before, reading: { ...reading, place, rules } };
    },
  });
  if (!marked || drafts !== openFile.drafts) return;
  if (!marked.before) return openFile.addGrid(marked.reading);
  openFile.choose(marked.before);
  marked.before.replaceReading(marked.reading);
}

/** Whether a new reading was taken. The grid is found as before: on the whole page, or within its marked corners. */
export async function readWithRules(draft, rules) {
  openFile.stay();
  const { file, page, drafts } = openFile;
  const { place, corners } = draft.reading;
  const reading = await whileWaiting("file", `Reading ${file.name} again…`, async (signal) => {
    const answer = await askAbout(place ? "corners" : "read", file, { page: page.page, ...place, rules }, signal);
    return place ? answer : answer.puzzles.find((other) => overlap(corners, other.corners));
  });
  if (drafts !== openFile.drafts) return false;
  if (!reading) throw new Problem("The grid was not found again. Add the rules in Correct instead.");
  if (!(await mayReplace(draft, reading))) return false;
  draft.replaceReading({ ...reading, place, rules });
  return true;
}
