// Entering digits: by keys on the page, for a screen without a keyboard, or by typing their symbols.

import { html, icon } from "./dom.js";

const SECOND_KEY_MS = 800; // the wait for the 2 of a 12

/** A key that leaves the focus on the grid when it is clicked. */
export const key = (face, label, press) =>
  html("button", { "aria-label": label, title: label, onclick: press, onmousedown: (e) => e.preventDefault() }, face);

export const digitKeys = (grid, press) => grid.digits.map((digit) => key(grid.symbol(digit), null, () => press(digit)));

export const eraseKey = (press) => key(icon("erase"), "Erase", press);

let held = null; // a 1 that may begin a longer number: { timer, enter }

function release() {
  const { timer, enter } = held ?? {};
  clearTimeout(timer);
  held = null;
  enter?.(1);
}

/** Whether a typed character is a digit of the grid, or a part of one. `enter(digit)` follows once that is whole. */
export function typeDigit(character, grid, enter) {
  const longer = held && grid.digit(`1${character}`);
  if (longer) held.enter = null;
  release();
  const digit = longer || grid.digit(character);
  if (digit === 1 && grid.digit("10")) held = { enter, timer: setTimeout(release, SECOND_KEY_MS) };
  else if (digit) enter(digit);
  return Boolean(digit);
}

// The 1 belongs to the cell in which it was typed, so it is entered before anything can move the cursor.
addEventListener("keydown", ({ code, key }) => /^Digit/.test(code) || /^(\d|Shift)$/.test(key) || release(), true);
addEventListener("pointerdown", release, true);
