// How Review words the state of a puzzle, a page or a group.

import { counted } from "../dom.js";
import { statusName } from "../status.js";

const STATUSES = { failed: "Could not be read", "no-grid": "No grid", page: "Page", "wrong-key": "Key differs" };
// A group's cause is that of its doubts, or else a status. Others are named as they are spelled: "Hidden cell".
const CAUSES = {
  conflict: "No solution",
  "open-cells": "Several solutions",
  "many-solutions": "Several solutions",
  "missing-rule": "Several solutions, or a rule is missing",
  "given-or-entry": "Given or entry?",
  "unclear-kind": "The kind was assumed",
  "unknown-grid": "Unknown shape of grid",
  "no-grid": "Nothing like a grid",
  "read-again": "Read again, and differs from your correction",
  review: "Doubtful reading",
  failed: "Could not be read",
  earlier: "Kept from an earlier file or reading",
  settled: "No doubt",
};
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

export function stateOf({ status, decision, is_open }) {
  const name = DECISIONS[decision]?.[0] ?? STATUSES[status] ?? statusName(status);
  return is_open ? name : `✓ ${name}`;
}

export function groupName({ book, cause }) {
  const spelled = cause[0].toUpperCase() + cause.slice(1).replaceAll("-", " ");
  const [name = book] = book.match(/[^/\\]+[/\\]?$/) ?? [];
  return `${CAUSES[cause] ?? spelled} · ${name}`;
}

export function groupState({ total, open, waiting }) {
  const parts = [waiting && `${waiting} to decide`, open > waiting && `${open - waiting} listed`];
  return [...parts, total > open && `${total - open} decided`].filter(Boolean).join(", ");
}

export function groupsInBrief(groups) {
  const waiting = groups.filter((group) => group.waiting).length;
  return `${counted(groups.length, "group")}, ${waiting || "none"} to decide`;
}

/** With no decision on it, what can be undone is that a person added the grid. */
export const undoLabel = ({ decision }) => DECISIONS[decision]?.[1] ?? "Remove this grid";

export const whyAsk = (status) => WITHOUT_ONE_SOLUTION[status] ?? "It has not got exactly one solution.";

/** What to say once nothing in the queue waits for a decision. */
export function closingWords({ is_running, puzzles, unsupported, groups }) {
  if (is_running) return "Nothing waits so far. digitise is still running, and what it adds will appear here.";
  if (!puzzles) return "This collection holds no puzzle, so there is nothing to export.";
  const done = "Nothing waits for a decision. Yours are saved, and puzzlelens export will use them.";
  const listed = "What is still listed was read clearly, or has nothing like a grid.";
  const kept = `Only its JSON and CSV can hold the ${counted(unsupported, "grid")} whose rules are not all known.`;
  return [done, groups.some(({ open }) => open) && listed, unsupported && kept].filter(Boolean).join(" ");
}
