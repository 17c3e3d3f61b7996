// Review: a collection's doubtful puzzles and pages, each brought to a decision, alone or with its group.

import { Problem, ask } from "./api.js";
import { editor } from "./correct/editor.js";
import { $, fill, html } from "./dom.js";
import { clearProblem } from "./notice.js";
import { decide, dismiss, isConflict, mayDropEdits, save } from "./review/decisions.js";
import { Opened, dropEdits, edited, recallEdits } from "./review/edits.js";
import { lookOver, showGroups } from "./review/groups.js";
import { gridsOn, markGrid, showPage } from "./review/page.js";
import { queue } from "./review/queue.js";
import { stateOf, undoLabel } from "./review/words.js";
import { addView, isShowing } from "./views.js";

// In milliseconds.
const POLL = 2000;
const PAUSE = 500; // after a decision, so that a second click or key cannot decide the next puzzle unseen

const FACT_FIELDS = { number: $("review-number"), printed_grade: $("review-grade") };

let shown = null; // an Opened
let place = null; // the key of the list's entry, which stays a puzzle's while its whole page is showing
let wanted = null; // the key of the entry asked for, which may be on its way
let requests = 0;
let isBusy = false;
let resting = null; // the timer of the pause
let isByMouse = false; // whether the list was last used with a pointer, after which the grid takes the keys

const kept = () => [place, ...edited.keys()];
const groupShown = () => queue.groupLike(queue.items[queue.indexOf(place)]);
const isSettled = ({ item, draft, isChanged }) =>
  draft ? !isChanged && ["accepted", "corrected"].includes(item.decision) : item.decision === "dismissed";

function draw() {
  $("review-bars").hidden = !shown;
  if (!shown) return;
  const { item, draft, isChanged } = shown;
  const [index, group] = [queue.indexOf(place), groupShown()];
  const earlier = item.earlier && `from an earlier ${item.earlier}`;
  $("review-list").value = place;
  $("review-back").disabled = index <= 0;
  $("review-on").disabled = index === queue.items.length - 1;
  $("review-source").textContent = [item.place, earlier, item.result?.caption].filter(Boolean).join(" · ");
  $("review-source").title = item.source;
  const action = draft ? (isChanged ? "Save correction" : "Accept") : "No puzzle here";
  $("review-save-text").textContent = isSettled(shown) ? stateOf(item) : action;
  $("review-save").classList.toggle("primary", Boolean(draft) || !gridsOn(item).length);
  $("review-undo").textContent = undoLabel(item);
  $("review-group").textContent = `All ${group?.open} like this…`;
  const isOnPage = item.result?.corners && item.earlier !== "file";
  const offered = {
    group: group?.open > 1,
    whole: isOnPage,
    return: item.key !== place,
    corners: isOnPage && !item.earlier,
    misread: item.may_be_misread,
    discard: draft && !["discarded", "dismissed"].includes(item.decision),
    revert: isChanged,
    undo: item.can_undo && !isChanged,
  };
  const mustWait = isBusy || Boolean(resting);
  for (const [name, applies] of Object.entries(offered)) {
    Object.assign($(`review-${name}`), { hidden: !applies, disabled: mustWait });
  }
  $("review-facts").hidden = !draft;
  $("review-save").disabled = mustWait || isSettled(shown);
}

/** An error is about the puzzle as it was, so it goes with the next edit. */
function noteEdit() {
  clearProblem();
  shown.keep();
  draw();
}

/** Show an item as the server gave it, or with the edits made to it here. `entry` is the list's entry for it. */
function show(item, entry = item?.key) {
  requests++;
  if (item && entry === item.key) queue.include(item, place);
  if (entry !== place) clearProblem();
  shown?.draft?.removeEventListener("edit", noteEdit);
  shown = item ? (edited.get(item.key) ?? new Opened(item)) : null;
  shown?.draft?.addEventListener("edit", noteEdit);
  place = wanted = entry;
  if (!isShowing("review")) return;
  for (const [name, field] of Object.entries(FACT_FIELDS)) field.value = shown?.facts?.[name] ?? "";
  draw();
  const focused = document.activeElement;
  editor.open(shown?.draft ?? null);
  if (focused === $("review-find") || (focused === $("review-list") && !isByMouse)) focused.focus();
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

/** An action that saves or leaves the puzzle. A clue that is under the pen is finished first, or stops it. */
const afterCommit =
  (act) =>
  async (...values) =>
    !shown?.draft || (await editor.commit()) ? act(...values) : draw();

function step(by) {
  const item = queue.items[queue.indexOf(wanted) + by];
  if (item) turnTo(item.key);
}

/** Take the collection as it is now, and stay on the same entry if it is still there. */
async function reload(key = place) {
  await queue.refresh(() => [...edited.keys()]);
  const stays = queue.indexOf(key) >= 0 || edited.has(key);
  await turnTo(stays ? key : (queue.nextOpen() ?? queue.items[0])?.key);
}

/** Make one decision at a time on what is showing. `work` gives the item as saved, or null if it was called off. */
async function deciding(work, { goesOn }) {
  if (isBusy || (resting && goesOn) || !shown || wanted !== place) return;
  const before = shown;
  isBusy = true;
  clearProblem();
  try {
    const saved = await work(before);
    if (!saved) return;
    dropEdits(saved.key);
    offerUndo(goesOn && `${stateOf(saved)}: ${saved.place}.`, () => undoOne(saved));
    const hasMoved = shown !== before || wanted !== place;
    if (!hasMoved) show(saved);
    await queue.refresh(kept);
    const next = goesOn && !hasMoved && shown.item === saved && queue.nextOpen(place);
    if (next) await turnTo(next.key);
    if (shown.item !== before.item) rest();
  } catch (error) {
    if (isConflict(error) && !before.isChanged) await reload();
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
function offerUndo(sentence, undo) {
  const button = html("button", { class: "link", onclick: afterCommit(undo) }, "Take it back");
  fill($("review-last"), Boolean(sentence) && [html("span", {}, sentence), undo && button]);
}

function undoOne(saved) {
  const undo = async () => (edited.has(saved.key) && !(await mayDropEdits()) ? null : decide(saved, "undo"));
  return deciding(undo, { goesOn: false });
}

async function settleGroup(group) {
  const { sentence, goTo } = (await lookOver(group)) ?? {};
  if (goTo) return turnTo(goTo);
  await queue.refresh(kept);
  if (!sentence) return draw();
  const settled = queue.groupLike(group);
  offerUndo(sentence, settled?.batch && (() => undoGroup(settled)));
  await reload(queue.nextOpen(place)?.key);
  rest();
}

async function undoGroup({ batch }) {
  await ask("collection/group/undo", { batch });
  offerUndo(null);
  await reload();
}

function settle() {
  if (isSettled(shown)) step(1);
  else deciding((opened) => (opened.draft ? save(opened) : dismiss(opened.item)), { goesOn: true });
}

async function mark({ item, draft }) {
  return draft ? markGrid(await ask(`collection/${item.page}`), item.result.corners) : markGrid(item);
}

async function discard({ item, isChanged }) {
  return isChanged && !(await mayDropEdits()) ? null : decide(item, "discard");
}

async function revert() {
  const { key } = shown.item;
  if (!(await mayDropEdits())) return;
  dropEdits(key);
  await reload(key);
}

function key(event) {
  if (!shown) return false;
  if (shown.draft && editor.key(event)) return true;
  const by = { n: 1, pagedown: 1, p: -1, pageup: -1 }[event.key.toLowerCase()];
  if (by) afterCommit(step)(by);
  // A key that is held down must not accept puzzles that nobody saw.
  else if (event.key === "Enter" && !event.repeat) afterCommit(settle)();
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

async function enter() {
  editor.open(null);
  await recallEdits();
  return reload(place ?? [...edited.keys()][0]);
}

function listen(id, type, act) {
  $(`review-${id}`).addEventListener(type, act);
}

export function offerReview() {
  const clicks = {
    back: () => step(-1),
    on: () => step(1),
    whole: () => turnTo(shown.item.page, place),
    return: () => turnTo(place),
    group: () => settleGroup(groupShown()),
  };
  const decisions = {
    save: settle,
    corners: () => deciding(mark, { goesOn: false }),
    mark: () => deciding(mark, { goesOn: false }),
    misread: () => deciding(({ item }) => decide(item, "misread"), { goesOn: true }),
    discard: () => deciding(discard, { goesOn: true }),
    undo: () => deciding(({ item }) => decide(item, "undo"), { goesOn: false }),
  };
  for (const [name, act] of Object.entries(clicks)) listen(name, "click", afterCommit(act));
  for (const [name, act] of Object.entries(decisions)) {
    listen(name, "click", ({ detail }) => detail < 2 && afterCommit(act)());
  }
  for (const [name, field] of Object.entries(FACT_FIELDS)) {
    field.addEventListener("input", () => {
      shown.facts[name] = field.value;
      noteEdit();
    });
    field.addEventListener("keydown", ({ key, repeat }) => key === "Enter" && !repeat && afterCommit(settle)());
  }
  listen("revert", "click", revert);
  listen("list", "change", ({ target }) => afterCommit(turnTo)(target.value));
  listen("list", "pointerdown", () => (isByMouse = true));
  listen("list", "keydown", () => (isByMouse = false));
  listen("all", "change", () => afterCommit(reload)());
  listen("find", "input", () => afterCommit(reload)());
  const onGroups = { lookAt: afterCommit(settleGroup), undo: afterCommit(undoGroup) };
  queue.addEventListener("change", () => showGroups(queue.groups, onGroups));
  $("review-tab").hidden = false;
  addView("review", { enter, key, mayLeave: () => !shown?.draft || editor.commit() });
  setTimeout(poll, POLL);
}
