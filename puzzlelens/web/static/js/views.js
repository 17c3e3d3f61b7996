// Which view is showing. It is kept in the address, so that the Back button works.

import { $ } from "./dom.js";
import { clearProblem } from "./notice.js";

const views = new Map();
let current = null;

/**
 * `enter()` runs when the view appears, and `key(event)` returns true for a key that it has used. A view with
 * `mayLeave()` stays if that promises false.
 */
export function addView(name, view) {
  views.set(name, view);
}

export function show(name) {
  if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
  return showAddressed();
}

export async function showAddressed() {
  const leaving = location.hash !== `#${current}` && views.get(current);
  if (leaving?.mayLeave && !(await leaving.mayLeave())) return history.pushState(null, "", `#${current}`);
  const name = location.hash.slice(1);
  const changed = name !== current;
  current = views.has(name) ? name : "solve";
  for (const part of document.querySelectorAll("[data-view]")) {
    part.hidden = !part.dataset.view.split(" ").includes(current);
  }
  for (const tab of $("tabs").children) tab.ariaCurrent = tab.hash === `#${current}` ? "page" : null;
  if (changed) scrollTo(0, 0);
  await views.get(current).enter();
}

export const isShowing = (name) => current === name;

/** Whether the focused control needs this key for itself. */
function belongsToControl({ target, key }) {
  if (target.closest("dialog, select, input[type=text], input[type=number]")) return true;
  if (key === "Enter" || key === " ") return Boolean(target.closest("a, button, input, summary"));
  return /^(Arrow|Page|Home|End)/.test(key) && target.matches("input[type=radio], input[type=range]");
}

addEventListener("hashchange", () => {
  // Back may be pressed in a dialog. That, like an error, belongs to the view that is left.
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  clearProblem();
  return showAddressed();
});
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || belongsToControl(event)) return;
  if ((event.ctrlKey || event.metaKey) && !/^[zy]$/i.test(event.key)) return;
  if (views.get(current)?.key(event)) event.preventDefault();
});
