// Sending decisions, with the questions that come first. Each gives the puzzle or page as saved, or null if not sent.

import { Problem, ask } from "../api.js";
import { confirmed } from "../confirm.js";
import { counted } from "../dom.js";
import { gridsOn } from "./page.js";
import { whyAsk } from "./words.js";

const UNWAIVED = "If the grid now has all its rules, press Ignore beside each remark on what is not supported.";

export const isConflict = (error) => error instanceof Problem && error.status === 409;

export const decide = ({ key, revision }, action, body) => ask(`collection/${key}/${action}`, { revision, ...body });

function correctionIn({ isChanged, figure, record, outcome }) {
  if (!isChanged) return {};
  if (figure.key) return { key: outcome.solution };
  if (record) return { correction: record };
  const why = outcome.status === "unsupported" ? UNWAIVED : outcome.doubts[0]?.message;
  throw new Problem(`This cannot be saved yet. ${why ?? ""}`);
}

/** Accept the reading, or save the edits if there are any. `puzzle` is the version that they replace. */
export async function save(opened, puzzle = opened.item) {
  const { isChanged, draft, facts } = opened;
  const body = { ...correctionIn(draft), ...facts };
  try {
    const answer = await decide(puzzle, "save", body);
    if (!answer.unsaved) return answer;
    const question = { title: "Save it without one solution?", text: whyAsk(answer.unsaved), yes: "Save anyway" };
    return (await confirmed(question)) ? await decide(puzzle, "save", { ...body, anyway: true }) : null;
  } catch (error) {
    if (!isConflict(error) || !isChanged) throw error;
    const now = await ask(`collection/${puzzle.key}`);
    const text = `${error.message} Saving puts your edits in its place, and Undo would bring it back.`;
    const question = { title: "Replace the other version?", text, yes: "Replace it" };
    return (await confirmed(question)) ? save(opened, now) : null;
  }
}

export async function dismiss(page) {
  const grids = gridsOn(page).length;
  const text = `The ${counted(grids, "grid")} found on it will be discarded. You can undo this.`;
  if (grids && !(await confirmed({ title: "No puzzle on this page?", text, yes: "Discard" }))) return null;
  return decide(page, "dismiss");
}

export const mayDropEdits = () =>
  confirmed({ title: "Drop your edits?", text: "Your changes to this puzzle are not saved.", yes: "Drop them" });
