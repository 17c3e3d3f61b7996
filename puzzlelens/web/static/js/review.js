// Review: a collection's doubtful puzzles and pages, one at a time, each brought to a decision.

import { Problem, ask } from "./api.js";
import { editor } from "./correct/editor.js";
import { $, fill, html } from "./dom.js";
import { Draft } from "./draft.js";
import { clearProblem } from "./notice.js";
import { decide, dismiss, isConflict, mayDropEdits, save } from "./review/decisions.js";
import { gridsOn, markGrid, showPage } from "./review/page.js";
import { queue } from "./review/queue.js";
import { stateOf, undoLabel } from "./review/words.js";
import { addView, isShowing } from "./views.js";

// In milliseconds.
const POLL = 2000;
const PAUSE = 500; // after a decision, so that a second click or key cannot decide the next puzzle unseen

const edited = new Map(); // by key, { item, draft } for each puzzle with unsaved edits
let shown = null; // { item, draft }; a page has no draft
let place = null; // the key of the list's entry, which stays a puzzle's while its whole page is showing
let wanted = null; // the key of the entry asked for, which may be on its way
let requests = 0;
let isBusy = false;
let resting = null; // the timer of the pause

const kept = () => [place, ...edited.keys()];
const isSettled = ({ item, draft }) =>
  draft ? !draft.isChanged && ["accepted", "corrected"].includes(item.decision) : item.decision === "dismissed";

function draw() {
  $("review-bars").hidden = !shown;
  if (!shown) return;
  const { item, draft } = shown;
  const index = queue.indexOf(place);
  $("review-list").value = place;
  $("review-back").disabled = index <= 0;
  $("review-on").disabled = index === queue.items.length - 1;
  $("review-source").textContent = [item.place, item.result?.caption].filter(Boolean).join(" · ");
  $("review-source").title = item.source;
  const action = draft ? (draft.isChanged ? "Save correction" : "Accept") : "No puzzle here";
  $("review-save-text").textContent = isSettled(shown) ? stateOf(item) : action;
  $("review-save").classList.toggle("primary", Boolean(draft) || !gridsOn(item).length);
  $("review-undo").textContent = undoLabel(item);
  const offered = {
    whole: item.result?.corners,
    return: item.key !== place,
    corners: item.result?.corners,
    misread: item.is_misprinted && item.needs_a_look,
    discard: draft && !["discarded", "dismissed"].includes(item.decision),
    revert: draft?.isChanged,
    undo: item.can_undo && !draft?.isChanged,
  };
  for (const [name, applies] of Object.entries(offered)) {
    Object.assign($(`review-${name}`), { hidden: !applies, disabled: Boolean(resting) });
  }
  $("review-save").disabled = Boolean(resting) || isSettled(shown);
}

function opened(item) {
  if (!item.result) return { item, draft: null };
  const view = { item, draft: new Draft(item.result) };
  view.draft.addEventListener("change", () => {
    if (view !== shown) return;
    if (view.draft.isChanged) edited.set(item.key, view);
    else edited.delete(item.key);
    draw();
  });
  return view;
}

/** Show an item as the server gave it, or with the edits made to it here. `entry` is the list's entry for it. */
function show(item, entry = item?.key) {
  requests++;
  if (item && entry === item.key) queue.include(item, place);
  shown = item ? (edited.get(item.key) ?? opened(item)) : null;
  place = wanted = entry;
  if (!isShowing("review")) return;
  draw();
  editor.open(shown?.draft ?? null);
  showPage(shown?.draft ? null : item, turnTo);
}

async function turnTo(key, entry = key) {
  const request = ++requests;
  wanted = entry;
  try {
    const item = edited.get(key)?.item ?? (key ? await ask(`collection/${key}`) : null);
    if (request === requests) show(item, entry);
  } catch (error) {
    if (request !== requests) return;
    wanted = place;
    draw();
    throw error;
  }
}

function step(by) {
  const item = queue.items[queue.indexOf(wanted) + by];
  if (item) turnTo(item.key);
}

/** Take the collection as it is now, and stay on the same entry if it is still there. */
async function reload(key = place) {
  await queue.refresh(() => [...edited.keys()]);
  await turnTo(queue.indexOf(key) >= 0 ? key : (queue.nextOpen() ?? queue.items[0])?.key);
}

/** Make one decision at a time on what is showing. `work` gives the item as saved, or null if it was called off. */
async function deciding(work, { goesOn }) {
  if (isBusy || (resting && goesOn) || !shown || wanted !== place) return;
  const before = shown;
  isBusy = true;
  clearProblem();
  try {
    const saved = await work(before.item, before.draft);
    if (!saved) return;
    edited.delete(saved.key);
    noteDecision(goesOn && saved);
    const hasMoved = shown !== before || wanted !== place;
    if (!hasMoved) show(saved);
    await queue.refresh(kept);
    const next = goesOn && !hasMoved && shown.item === saved && queue.nextOpen(place);
    if (next) await turnTo(next.key);
    if (shown.item !== before.item) rest();
  } catch (error) {
    if (isConflict(error) && !before.draft?.isChanged) await reload();
    throw error;
  } finally {
    isBusy = false;
    draw();
  }
}

function rest() {
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = null;
    draw();
  }, PAUSE);
}

/** The page moves on after a decision, so its undo is offered beside the next. */
function noteDecision(saved) {
  const undo = async () => (edited.has(saved.key) && !(await mayDropEdits()) ? null : decide(saved, "undo"));
  const button = html("button", { class: "link", onclick: () => deciding(undo, { goesOn: false }) }, "Take it back");
  fill($("review-last"), saved && [`${stateOf(saved)}: ${saved.place}. `, button]);
}

function settle() {
  if (isSettled(shown)) step(1);
  else deciding((item, draft) => (draft ? save(item, draft) : dismiss(item)), { goesOn: true });
}

async function mark(item, draft) {
  if (!draft) return markGrid(item);
  if (draft.isChanged && !(await mayDropEdits())) return null;
  return markGrid(await ask(`collection/${item.page}`), item.result.corners);
}

async function discard(item, draft) {
  return draft.isChanged && !(await mayDropEdits()) ? null : decide(item, "discard");
}

async function revert() {
  const { key } = shown.item;
  if (!(await mayDropEdits())) return;
  edited.delete(key);
  await reload(key);
}

function key(event) {
  if (!shown) return false;
  if (shown.draft && editor.key(event)) return true;
  const by = { n: 1, pagedown: 1, p: -1, pageup: -1 }[event.key.toLowerCase()];
  if (by) step(by);
  // A key that is held down must not accept puzzles that nobody saw.
  else if (event.key === "Enter" && !event.repeat) settle();
  return Boolean(by) || event.key === "Enter";
}

async function poll() {
  try {
    if (!isShowing("review") || document.hidden || isBusy) return;
    await queue.refresh(kept);
    if (!shown && queue.items.length) await reload();
    draw();
  } catch (error) {
    if (!(error instanceof Problem)) throw error; // the next action will say what is wrong
  } finally {
    setTimeout(poll, POLL);
  }
}

function enter() {
  editor.open(null);
  return reload();
}

export function offerReview() {
  const clicks = {
    back: () => step(-1),
    on: () => step(1),
    whole: () => turnTo(shown.item.page, place),
    return: () => turnTo(place),
    revert,
  };
  const decisions = {
    save: settle,
    corners: () => deciding(mark, { goesOn: false }),
    mark: () => deciding(mark, { goesOn: false }),
    misread: () => deciding((item) => decide(item, "misread"), { goesOn: true }),
    discard: () => deciding(discard, { goesOn: true }),
    undo: () => deciding((item) => decide(item, "undo"), { goesOn: false }),
  };
  for (const [name, act] of Object.entries(clicks)) $(`review-${name}`).addEventListener("click", act);
  for (const [name, act] of Object.entries(decisions)) {
    $(`review-${name}`).addEventListener("click", ({ detail }) => detail < 2 && act());
  }
  $("review-tab").hidden = false;
  $("review-list").addEventListener("change", ({ target }) => turnTo(target.value));
  $("review-all").addEventListener("change", () => reload());
  addEventListener("beforeunload", (event) => edited.size && event.preventDefault());
  addView("review", { enter, key });
  setTimeout(poll, POLL);
}
