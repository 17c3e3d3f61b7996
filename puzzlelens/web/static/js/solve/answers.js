// Which of a draft's answers have been asked for. The rest stay hidden.

import { allCells, digitsOf } from "../grid/cells.js";

const revealedByDraft = new WeakMap();

function revealed(draft) {
  if (!revealedByDraft.has(draft)) revealedByDraft.set(draft, new Set());
  return revealedByDraft.get(draft);
}

/** The cells that have an answer to show. */
export function openCells({ outcome: { status, solution }, puzzle, figure }) {
  if (!solution || !puzzle || ["answer-key", "unsupported"].includes(status)) return [];
  return allCells(solution.length).filter((cell) => !figure.givens[cell]);
}

export const hiddenCells = (draft) => openCells(draft).filter((cell) => !revealed(draft).has(cell));

export function answersOf(draft) {
  const digits = digitsOf(draft.outcome.solution);
  const cells = openCells(draft).filter((cell) => revealed(draft).has(cell));
  return Object.fromEntries(cells.map((cell) => [cell, digits[cell]]));
}

export function switchAnswer(draft, cell) {
  if (!revealed(draft).delete(cell)) revealed(draft).add(cell);
}

export function switchAllAnswers(draft) {
  revealedByDraft.set(draft, new Set(hiddenCells(draft).length ? openCells(draft) : []));
}
