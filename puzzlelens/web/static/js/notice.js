// What the page says about its own work: errors, and a wait that can be cancelled.

import { Problem } from "./api.js";
import { $ } from "./dom.js";

export function complain(sentence) {
  $("problem-text").textContent = sentence;
  $("problem").hidden = false;
}

export function clearProblem() {
  $("problem").hidden = true;
}

let waiting = null;

/** Run `work(signal)` under a notice with a Cancel button. A newer wait cancels an older one. */
export async function whileWaiting(label, work) {
  waiting?.abort();
  const mine = (waiting = new AbortController());
  clearProblem();
  $("wait-text").textContent = label;
  $("wait").hidden = false;
  try {
    return await work(mine.signal);
  } finally {
    if (waiting === mine) $("wait").hidden = true;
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
$("problem-close").addEventListener("click", clearProblem);
$("wait-cancel").addEventListener("click", () => waiting.abort());
