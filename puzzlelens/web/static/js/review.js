// Review: a collection's doubtful puzzles, one at a time, each accepted or corrected.

import { Problem, ask } from "./api.js";
import { editor } from "./correct/editor.js";
import { $, fill, html } from "./dom.js";
import { clearProblem } from "./notice.js";
import { Draft } from "./draft.js";
import { statusName } from "./status.js";
import { addView, isShowing } from "./views.js";

/** Each has id, source, place, status and reviewed; and `draft`, once opened, which keeps unsaved work. */
let queue = null;
let index = 0; // of the puzzle that is showing
let wanted = 0; // of the one asked for, which may be on its way
let saving = false;

const current = () => queue?.[index];
const stateOf = (item) => (item.reviewed ? `✓ ${statusName(item.status)}` : statusName(item.status));

function drawList() {
  const label = (item, number) => `${number + 1} of ${queue.length}: ${stateOf(item)} · ${item.place}`;
  fill(
    $("review-list"),
    queue.map((item, number) => html("option", {}, label(item, number))),
  );
  const done = queue.filter((item) => item.reviewed).length;
  Object.assign($("review-progress"), { max: queue.length || 1, value: done });
  $("review-count").textContent = `${done} of ${queue.length} reviewed`;
  $("review-done").hidden = done < queue.length;
}

function drawBar() {
  const item = current();
  $("review-bar").hidden = !item?.draft;
  if (!item?.draft) return;
  $("review-list").selectedIndex = index;
  $("review-back").disabled = index === 0;
  $("review-on").disabled = index === queue.length - 1;
  $("review-source").textContent = [item.place, item.draft.reading.caption].filter(Boolean).join(" · ");
  $("review-source").title = item.source;
  $("review-save-text").textContent = item.draft.isChanged ? "Save correction" : "Accept";
}

function keep(item, { result, ...summary }) {
  const draft = new Draft(result);
  draft.addEventListener("change", drawBar);
  Object.assign(item, summary, { draft });
}

async function turnTo(number) {
  const item = queue[(wanted = Math.max(0, Math.min(number, queue.length - 1)))];
  if (item && !item.draft) keep(item, await ask(`collection/${item.id}`));
  if (item !== queue[wanted] || !isShowing("review")) return; // the keys were quicker than the server
  index = wanted;
  drawBar();
  editor.open(item?.draft ?? null);
}

async function save() {
  const item = current();
  if (saving || wanted !== index || editor.draft !== item?.draft) return;
  const { isChanged, record, outcome } = item.draft;
  if (isChanged && !record) throw new Problem(`This cannot be saved yet. ${outcome.doubts[0].message}`);
  clearProblem();
  saving = true;
  try {
    const [decision, body] = isChanged ? ["correct", { puzzle: record.puzzle }] : ["accept", {}];
    keep(item, await ask(`collection/${item.id}/${decision}`, body));
  } finally {
    saving = false;
  }
  drawList();
  const next = [...queue.slice(index), ...queue.slice(0, index)].find((other) => !other.reviewed);
  await turnTo(next ? queue.indexOf(next) : index);
}

async function load() {
  const { name, puzzles } = await ask(`collection?everything=${$("review-all").checked}`);
  $("review-name").textContent = name;
  const opened = new Map(queue?.map(({ id, draft }) => [id, draft]));
  [queue, index] = [puzzles.map((item) => ({ ...item, draft: opened.get(item.id) })), 0];
  drawList();
}

function key(event) {
  if (!editor.draft) return false;
  if (editor.key(event)) return true;
  const step = { n: 1, pagedown: 1, p: -1, pageup: -1 }[event.key.toLowerCase()];
  if (step) turnTo(wanted + step);
  // A key that is held down must not accept puzzles that nobody saw.
  else if (event.key === "Enter" && !event.repeat) save();
  return Boolean(step) || event.key === "Enter";
}

async function enter() {
  editor.open(null);
  if (!queue) await load();
  await turnTo(index);
}

export function offerReview() {
  $("review-tab").hidden = false;
  $("review-back").addEventListener("click", () => turnTo(wanted - 1));
  $("review-on").addEventListener("click", () => turnTo(wanted + 1));
  $("review-list").addEventListener("change", ({ target }) => turnTo(target.selectedIndex));
  $("review-save").addEventListener("click", save);
  $("review-all").addEventListener("change", () => load().then(enter));
  addEventListener("beforeunload", (event) => queue?.some(({ draft }) => draft?.isChanged) && event.preventDefault());
  addView("review", { enter, key });
}
