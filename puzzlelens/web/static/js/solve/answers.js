// Which of a draft's answers have been asked for. The rest stay hidden.

import { digitsOf } from "../grid/cells.js";

const revealedByDraft = new WeakMap();

function revealed(draft) {
  if (!revealedByDraft.has(draft)) revealedByDraft.set(draft, new Set());
  return revealedByDraft.get(draft);
}

/** The cells that have an answer to show. In one that the clues leave open, a digit would be a guess. */
export function answeredCells({ outcome: { status, solution, open = [] }, puzzle, figure }) {
  if (!solution || !puzzle || ["answer-key", "unsupported"].includes(status)) return [];
  return Object.keys(digitsOf(solution)).filter((cell) => !figure.givens[cell] && !open.includes(cell));
}

export const hiddenCells = (draft) => answeredCells(draft).filter((cell) => !revealed(draft).has(cell));

export function answersOf(draft) {
  const digits = digitsOf(draft.outcome.solution);
  const cells = answeredCells(draft).filter((cell) => revealed(draft).has(cell));
  return Object.fromEntries(cells.map((cell) => [cell, digits[cell]]));
}

export function switchAnswer(draft, cell) {
  if (!revealed(draft).delete(cell)) revealed(draft).add(cell);
}

export function switchAllAnswers(draft) {
  revealedByDraft.set(draft, new Set(hiddenCells(draft).length ? answeredCells(draft) : []));
}
