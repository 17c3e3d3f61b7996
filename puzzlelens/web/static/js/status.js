// A puzzle's status, doubts and repairs, in words.

import { fill, html } from "./dom.js";

// Each has a tone, a name and a sentence; and a sentence for when no cell is marked, if the first speaks of some.
const STATUSES = {
  solved: ["good", "One solution", "These clues have exactly one solution."],
  review: ["unsure", "Needs a look", "Compare the marked cells with the print.", "Compare the reading with the print."],
  "no-solution": ["bad", "No solution", "The marked clues contradict each other.", "The rules cannot all be kept."],
  "many-solutions": ["unsure", "Several solutions", "The clues leave the marked cells open.", "A clue may be missing."],
  "answer-key": ["plain", "Answer key", "This is a printed solution, not a puzzle."],
  unsupported: ["bad", "Not supported", "This grid is cut off, or has rules that puzzlelens does not know."],
  timeout: ["bad", "Out of time", "The time limit ran out before this puzzle was solved."],
  unfinished: ["unsure", "Unfinished", "These clues do not make a whole puzzle yet."],
  checking: ["plain", "Checking…", "Solving the puzzle as it now stands."],
  unchecked: ["bad", "Not checked", "The server gave no verdict on the puzzle as it now stands."],
};
// What to do about a doubt, by its cause. Its own message says only what was found.
const ADVICE = {
  "missing-rule": "If one is printed, tick it among the written rules.",
  "given-or-entry": "To change one, choose Print or Handwriting in the editor, and retype it.",
  "hidden-cell": "Uncover the grid and take another photo, or type what is printed there.",
  glare: "Tilt the page and take another photo, or type what is printed there.",
  "poor-copy": "Check that no clue is missing from the reading.",
  "unclear-kind": "The editor has a list of the kinds of grid.",
  "guessed-rule": "Does the puzzle say so?",
  "missing-clue": "You can draw them in the editor.",
  "cut-off": "Take another photo, with the whole grid in it.",
};
const CELLS_NAMED = 4;

export const statusName = (status) => STATUSES[status][1];
export const toneOf = (status) => STATUSES[status][0];

export function showStatus(place, { status, doubts, open = [] }) {
  const [tone, name, ofMarked, otherwise = ofMarked] = STATUSES[status];
  const sentence = open.length || doubts.some(({ cells }) => cells.length) ? ofMarked : otherwise;
  if (place.textContent === name + sentence) return; // a screen reader would say it again
  place.dataset.status = status;
  fill(place, html("strong", { class: `pill ${tone}` }, name), html("span", {}, sentence));
}

export const flagsOf = ({ doubts, repairs, unclear, open }) => ({
  open,
  unclear: unclear.flatMap(({ cells }) => cells),
  repair: repairs.flatMap(({ cells }) => cells),
  doubt: doubts.flatMap(({ cells }) => cells),
});

/** The remarks cut down to the one that matters most in a cell. A doubt that has no cells matters in any. */
export function remarkOn(remarks, cell) {
  for (const fits of [({ cells }) => cells.includes(cell), ({ cells, answers }) => !cells.length && answers]) {
    const kind = ["doubts", "repairs", "unclear"].find((kind) => remarks[kind].some(fits));
    if (kind) return { [kind]: [remarks[kind].find(fits)] };
  }
  return {};
}

/**
 * List a draft's `remarks`. `goTo(cell)` follows a click on one. Each of a remark's `answers`, { label, give }, is a
 * button, and `afterSettling()` follows a click on that.
 */
export function showNotes(list, remarks, { goTo, afterSettling = () => {} }) {
  const { failure, doubts = [], repairs = [], unclear = [], notes = [] } = remarks;
  const button = ({ label, give }) => {
    const onclick = () => {
      give();
      afterSettling();
    };
    return html("button", { class: "small", onclick }, label);
  };
  const item = (kind, { cells = [], answers = [] }, text) => {
    const where = cells.slice(0, CELLS_NAMED).join(" ") + (cells.length > CELLS_NAMED ? " …" : "");
    const link = cells.length > 0 && html("button", { class: "link", onclick: () => goTo(cells[0]) }, where);
    return html("li", { class: kind }, html("p", {}, link, text), answers.map(button));
  };
  fill(
    list,
    failure && item("failure", failure, failure.message),
    doubts.map((doubt) => item("doubt", doubt, `${doubt.message} ${ADVICE[doubt.cause] ?? ""}`.trim())),
    repairs.map((repair) =>
      item("repair", repair, `Seen as ${repair.seen}, taken as ${repair.taken} to fit the rules.`),
    ),
    unclear.map((each) => item("unclear", each, "Could not read the handwriting here.")),
    notes.map((note) => item("note", {}, note)),
  );
}
