// A puzzle's status, doubts and repairs, in words.

import { fill, html } from "./dom.js";

const STATUSES = {
  solved: ["good", "One solution", "These clues have exactly one solution."],
  review: ["unsure", "Needs a look", "Compare the marked cells with the print."],
  "no-solution": ["bad", "No solution", "The marked clues contradict each other."],
  "many-solutions": ["unsure", "Several solutions", "The clues leave the marked cells open."],
  "answer-key": ["plain", "Answer key", "This is a printed solution, not a puzzle."],
  unsupported: ["bad", "Not supported", "This grid is cut off, or has rules that puzzlelens does not know."],
  timeout: ["bad", "Out of time", "The time limit ran out before this puzzle was solved."],
  unfinished: ["unsure", "Unfinished", "These clues do not make a whole puzzle yet."],
  checking: ["plain", "Checking…", "Solving the puzzle as it now stands."],
  unchecked: ["bad", "Not checked", "The server gave no verdict on the puzzle as it now stands."],
};
const CELLS_NAMED = 4;

export const statusName = (status) => STATUSES[status][1];
export const toneOf = (status) => STATUSES[status][0];

export function showStatus(place, status) {
  if (place.dataset.status === status) return; // a screen reader would say it again
  const [tone, name, sentence] = STATUSES[status];
  place.dataset.status = status;
  fill(place, html("strong", { class: `pill ${tone}` }, name), html("span", {}, sentence));
}

export const flagsOf = ({ doubts, repairs, unclear = [] }) => ({
  unclear: unclear.flatMap(({ cells }) => cells),
  repair: repairs.flatMap(({ cells }) => cells),
  doubt: doubts.flatMap(({ cells }) => cells),
});

/**
 * List a draft's `remarks`. `goTo(cell)` follows a click on one. Given `afterSettling()`, a remark that needs no
 * change has a button that settles it.
 */
export function showNotes(list, { failure, doubts, repairs, unclear = [], notes = [] }, goTo, afterSettling) {
  const item = (kind, { cells = [], settle, verdict }, text) => {
    const where = cells.slice(0, CELLS_NAMED).join(" ") + (cells.length > CELLS_NAMED ? " …" : "");
    const dismiss = () => {
      settle();
      afterSettling();
    };
    return html(
      "li",
      { class: kind },
      html("p", {}, cells.length > 0 && html("button", { class: "link", onclick: () => goTo(cells[0]) }, where), text),
      Boolean(settle && afterSettling) && html("button", { class: "small", onclick: dismiss }, verdict),
    );
  };
  const retry = failure && html("button", { class: "small", onclick: failure.retry }, "Try again");
  fill(
    list,
    failure && html("li", { class: "failure" }, html("p", {}, failure.message), retry),
    doubts.map((doubt) => item("doubt", doubt, doubt.message)),
    repairs.map((repair) =>
      item("repair", repair, `Seen as ${repair.seen}, taken as ${repair.taken} to fit the rules.`),
    ),
    unclear.map((each) => item("unclear", each, "Could not read the handwriting here.")),
    notes.map((note) => item("note", {}, note)),
  );
}
