// What the page says about its own work: errors, and a wait that can be cancelled.

import { Problem } from "./api.js";
import { $ } from "./dom.js";

function complain(sentence) {
  $("problem-text").textContent = sentence;
  $("problem").hidden = false;
}

export function clearProblem() {
  $("problem").hidden = true;
}

const waits = [];

function showNewestWait() {
  $("wait").hidden = !waits.length;
  $("wait-text").textContent = waits.at(-1)?.label ?? "";
}

export const cancelWait = (subject) => waits.findLast((wait) => wait.subject === subject)?.controller.abort();

/** Run `work(signal)` under a notice with a Cancel button. It cancels an older wait on the same `subject`. */
export async function whileWaiting(subject, label, work) {
  cancelWait(subject);
  const wait = { subject, label, controller: new AbortController() };
  waits.push(wait);
  clearProblem();
  showNewestWait();
  try {
    return await work(wait.controller.signal);
  } finally {
    waits.splice(waits.indexOf(wait), 1);
    showNewestWait();
  }
}

function report(error) {
  if (error?.name === "AbortError") return;
  complain(error instanceof Problem ? error.message : "Something went wrong on this page. Reloading it may help.");
}

// Actions let their failures rise to here, so that none is lost and none needs a handler of its own.
addEventListener("unhandledrejection", (event) => {
  report(event.reason);
  if (event.reason instanceof Problem || event.reason?.name === "AbortError") event.preventDefault();
});
addEventListener("error", (event) => report(event.error));
// An error is about the last thing that was tried, so it goes with the next.
addEventListener("click", ({ target }) => target.closest("a[href^='#'], button") && clearProblem(), true);
$("wait-cancel").addEventListener("click", () => waits.at(-1).controller.abort());
