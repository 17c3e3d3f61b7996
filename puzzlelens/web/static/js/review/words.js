// How Review words a puzzle's or a page's state.

import { counted } from "../dom.js";
import { statusName } from "../status.js";

const STATUSES = { failed: "Could not be read", "no-grid": "No grid", page: "Page", "misprinted-key": "Key differs" };
const DECISIONS = {
  accepted: ["Accepted", "Undo acceptance"],
  corrected: ["Corrected", "Undo correction"],
  discarded: ["Discarded", "Undo discard"],
  dismissed: ["No puzzle", "Undo “No puzzle”"],
  marked: [null, "Undo corners"],
  reopened: [null, "Restore my decision"],
};
const WITHOUT_ONE_SOLUTION = {
  "no-solution": "It has no solution. Save it only if it is misprinted.",
  "many-solutions": "It has several solutions. A clue or a written rule may be missing.",
  unsupported: "Its rules are not all known, so only the JSON and CSV exports will hold it.",
  timeout: "It could not be solved within the time limit.",
};

export function stateOf({ status, decision, needs_a_look }) {
  const name = DECISIONS[decision]?.[0] ?? STATUSES[status] ?? statusName(status);
  return needs_a_look ? name : `✓ ${name}`;
}

/** With no decision on it, what can be undone is that a person added the grid. */
export const undoLabel = ({ decision }) => DECISIONS[decision]?.[1] ?? "Remove this grid";

export const whyAsk = (status) => WITHOUT_ONE_SOLUTION[status] ?? "It has not got exactly one solution.";

/** What to say once nothing in the queue needs a look. */
export function closingWords({ is_running, puzzles, unsupported }) {
  if (is_running) return "Nothing needs a look so far. digitise is still running, and what it adds will appear here.";
  if (!puzzles) return "This collection holds no puzzle, so there is nothing to export.";
  const done = "Nothing more needs a look. Your decisions are saved, and puzzlelens export will use them.";
  const kept = `Only its JSON and CSV can hold the ${counted(unsupported, "grid")} whose rules are not all known.`;
  return unsupported ? `${done} ${kept}` : done;
}
