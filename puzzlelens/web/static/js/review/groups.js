// The groups of the queue, and the sheet on which one is looked over and settled as a whole.

import { ask, Problem } from "../api.js";
import { $, counted, fill, html } from "../dom.js";
import { whileWaiting } from "../notice.js";
import { edited } from "./edits.js";
import { groupName, groupState } from "./words.js";

const DONE = { accept: "Accepted", discard: "Discarded", dismiss: "No puzzle on" };
const TO_DISCARD = ["not-a-puzzle"];

const dialog = $("review-bulk");
let cards = []; // { item, tick }
let outcome = null;

const ticked = () => cards.filter(({ tick }) => tick.checked).map(({ item }) => item);

/** List the groups. `lookAt(group)` and `undo(group)` follow their buttons. */
export function showGroups(groups, { lookAt, undo }) {
  const button = (text, onclick) => html("button", { class: "small", onclick }, text);
  const line = (group) =>
    html(
      "li",
      { class: group.waiting > 0 && "waiting", title: group.book },
      html("p", {}, html("strong", {}, groupName(group)), html("span", { class: "muted" }, groupState(group))),
      group.open > 0 && button(`Look at ${group.open > 1 ? `all ${group.open}` : "it"}`, () => lookAt(group)),
      group.batch && button("Undo for all", () => undo(group)),
    );
  fill($("review-group-list"), groups.map(line));
}

function card(item) {
  const hasEdits = edited.has(item.key);
  const tick = html("input", { type: "checkbox", checked: !hasEdits, disabled: hasEdits, onchange: drawButtons });
  const picture = (src, alt) => src && html("img", { src, alt });
  const open = () => {
    outcome = { goTo: item.key };
    dialog.close();
  };
  const element = html(
    "li",
    {},
    html(
      "label",
      {},
      html("span", {}, tick, item.place, item.number ? ` · No. ${item.number}` : null),
      html("span", { class: "pictures" }, picture(item.crop, "The print"), picture(item.drawing, "Our reading")),
    ),
    html("p", { class: "muted" }, hasEdits ? "You have unsaved edits to this one." : item.remarks.join(" ")),
    html("button", { class: "link", onclick: open }, "Open"),
  );
  return { item, tick, element };
}

function drawButtons({ isBusy = false } = {}) {
  const { length } = ticked();
  const labels = {
    accept: `Accept ${length}`,
    discard: `Discard ${length}`,
    dismiss: `No puzzle on ${counted(length, "page")}`,
  };
  const ofPages = cards[0]?.item.key.startsWith("page/") ?? true;
  for (const [action, textContent] of Object.entries(labels)) {
    const hidden = ofPages !== (action === "dismiss");
    Object.assign($(`review-${action}-all`), { textContent, hidden, disabled: isBusy || !length });
  }
}

async function decideAll(action) {
  const items = ticked();
  const revisions = Object.fromEntries(items.map(({ key, revision }) => [key.split("/")[1], revision]));
  drawButtons({ isBusy: true });
  try {
    const { faulty } = await ask(`collection/group/${action}`, { revisions });
    const what = counted(items.length, action === "dismiss" ? "page" : "grid");
    outcome = { sentence: `${DONE[action]} ${what}${faulty ? `, ${faulty} without one solution` : ""}.` };
    dialog.close();
  } catch (error) {
    if (!(error instanceof Problem && dialog.open)) throw error;
    $("review-bulk-refusal").textContent = error.message;
  } finally {
    drawButtons();
  }
}

/** Show a group's crops. It promises { sentence } once it is settled, { goTo } for one to open, or else null. */
export async function lookOver(group) {
  const query = new URLSearchParams({ book: group.book, cause: group.cause });
  const { items, open } = await whileWaiting("review", "Fetching the crops…", (signal) =>
    ask(`collection/group?${query}`, null, signal),
  );
  [cards, outcome] = [items.map(card), null];
  $("review-bulk-title").textContent = groupName(group);
  const part = items.length < open ? `These are ${items.length} of ${open}. ` : "";
  $("review-bulk-advice").textContent = `${part}Untick any that should not share the decision.`;
  $("review-bulk-refusal").textContent = "";
  $("review-accept-all").classList.toggle("primary", !TO_DISCARD.includes(group.cause));
  $("review-discard-all").classList.toggle("primary", TO_DISCARD.includes(group.cause));
  fill(
    $("review-cards"),
    cards.map(({ element }) => element),
  );
  drawButtons();
  dialog.showModal();
  $("review-cards").scrollTop = 0;
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return outcome;
}

for (const action of Object.keys(DONE)) $(`review-${action}-all`).addEventListener("click", () => decideAll(action));
$("review-bulk-close").addEventListener("click", () => dialog.close());
