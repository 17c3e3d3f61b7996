// The lists from which a figure's grid and its symbols are chosen.

import { $, fill, html } from "../dom.js";
import { gridOf } from "../grid/grid.js";
import { withGrid, withSymbols } from "./edits.js";

const ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const keyOf = ({ size, box, tile, grids, key }) => (key ? "key" : `${size} ${tile ?? box} ${grids}`);

/** `groups` is the server's table: [{ label, grids }]. `onChoice(edit)` is given a function of the figure. */
export function listGrids(groups, onChoice) {
  const grids = groups.flatMap((group) => group.grids);
  const option = (grid) => html("option", { value: keyOf(grid) }, grid.label);
  fill(
    $("grid-kind"),
    html("option", { hidden: true, disabled: true }),
    groups.map((group) => html("optgroup", { label: group.label }, group.grids.map(option))),
  );
  $("grid-kind").addEventListener("change", ({ target: { value } }) => {
    const grid = grids.find((each) => keyOf(each) === value);
    onChoice((figure) => withGrid(figure, grid));
  });
  $("grid-symbols").addEventListener("change", ({ target: { value } }) => {
    onChoice((figure) => withSymbols(figure, value));
  });
}

export function showGrid(figure) {
  const [kinds, { size, symbols }] = [$("grid-kind"), gridOf(figure)];
  kinds.options[0].text = figure.key ? "Answer key" : "Overlapping Sudoku";
  kinds.value = keyOf(figure);
  if (kinds.selectedIndex < 0) kinds.selectedIndex = 0;

  const from = (first) => ALPHABET.slice(ALPHABET.indexOf(first)).slice(0, size);
  const choices = new Set(["", ...(size > 9 ? ["0", "1", "A"] : ["0", "A"]).map(from), symbols]);
  const option = (value) => html("option", { value }, value ? `Symbols ${value}` : `Numbers 1 to ${size}`);
  fill($("grid-symbols"), [...choices].map(option));
  $("grid-symbols").value = symbols;
}
