// A whole page of the collection, with the grids that were found on it.

import { Problem, ask } from "../api.js";
import { confirmed } from "../confirm.js";
import { markCorners } from "../corners/dialog.js";
import { $, fill, html, svg } from "../dom.js";
import { pathThrough } from "../grid/cells.js";
import { whileWaiting } from "../notice.js";
import { boxAround, overlap, turnOf } from "../solve/mesh.js";
import { edited } from "./edits.js";
import { stateOf } from "./words.js";

const DAMAGED = "There is no picture to show. Mend or replace the file and run digitise again, or settle it here.";

let fetched = null; // the last picture: { content, photo, controller }, where photo is a promise
let showing = null;

const isDiscarded = ({ decision }) => decision === "discarded" || decision === "dismissed";
export const gridsOn = (page) => page.grids.filter((grid) => !isDiscarded(grid) && !grid.earlier);

function photoOf({ key, content }) {
  if (fetched?.content !== content) {
    fetched?.controller.abort();
    const controller = new AbortController();
    const own = (fetched = { content, controller, photo: ask(`collection/${key}/picture`, null, controller.signal) });
    own.photo.catch(() => fetched === own && (fetched = null)); // the file may be put back
  }
  return fetched.photo;
}

function drawPicture(page, { url, width, height }, goTo) {
  const grids = page.grids.filter(({ corners, earlier }) => corners && earlier !== "file");
  const turn = grids.length ? turnOf(grids[0].corners) : 0;
  const outline = (grid) =>
    svg("path", {
      d: `${pathThrough(grid.corners)}Z`,
      class: isDiscarded(grid) ? "discarded" : grid.waits && "open",
      onclick: () => goTo(grid.key),
    });
  const diagonal = [
    [0, 0],
    [width, height],
  ];
  const image = svg("image", { href: url, width, height, preserveAspectRatio: "none" });
  $("review-picture").setAttribute("viewBox", boxAround(diagonal, turn).join(" "));
  fill($("review-picture"), svg("g", { transform: `rotate(${90 * turn})` }, image, grids.map(outline)));
}

/** Show a page or, given null, none. It resolves once the picture is there, or the reason why there is none. */
export async function showPage(page, goTo) {
  showing = page;
  $("review-page").hidden = !page;
  if (!page) return;
  const link = (grid, index) => html("button", { class: "link", onclick: () => goTo(grid.key) }, `Grid ${index + 1}`);
  fill(
    $("review-grids"),
    page.grids.map((grid, index) => html("li", {}, link(grid, index), ` ${stateOf(grid)}`)),
  );
  $("review-advice").textContent = page.advice || "The grids that were found are outlined. Mark any that was missed.";
  $("review-no-picture").textContent = "Fetching the page…";
  $("review-mark").disabled = $("review-zoom").disabled = true;
  fill($("review-picture"));
  try {
    const photo = await photoOf(page);
    if (showing !== page) return;
    drawPicture(page, photo, goTo);
    $("review-no-picture").textContent = "";
    $("review-mark").disabled = $("review-zoom").disabled = false;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (showing === page) $("review-no-picture").textContent = error.message === page.advice ? DAMAGED : error.message;
  }
}

/** A new reading takes the place of the grid between the same corners, so a person's work on that is asked about. */
function mayReplace(page, corners) {
  const grid = gridsOn(page).find((each) => each.corners && overlap(each.corners, corners));
  if (!grid || !(edited.has(grid.key) || grid.decision === "corrected")) return true;
  const text = edited.has(grid.key)
    ? "Your changes to this puzzle are not saved, and a new reading would drop them."
    : "You have corrected this puzzle. A new reading takes its place, and Undo would bring the correction back.";
  return confirmed({ title: "Replace your correction?", text, yes: "Read it again" });
}

/** Have a grid marked on the page, starting from `corners` if given. Gives the saved puzzle, or null. */
export async function markGrid(page, corners = null) {
  const found = gridsOn(page).flatMap((grid) => (grid.corners ? [grid.corners] : []));
  const read = async (corners, size, signal) =>
    (await mayReplace(page, corners))
      ? ask(`collection/${page.key}/mark`, { revision: page.revision, corners, size }, signal)
      : null;
  const photo = await whileWaiting("review", "Fetching the page…", (signal) => {
    signal.addEventListener("abort", () => fetched?.controller.abort());
    return photoOf(page);
  });
  return markCorners({ photo, found, corners, read });
}

$("review-zoom").addEventListener("click", ({ currentTarget }) => {
  currentTarget.ariaPressed = $("review-picture").classList.toggle("large");
});
