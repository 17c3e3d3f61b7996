// Keys on the page, for a screen without a keyboard.

import { html, icon } from "./dom.js";

/** A key that leaves the focus on the grid when it is clicked. */
export const key = (face, label, press) =>
  html("button", { "aria-label": label, title: label, onclick: press, onmousedown: (e) => e.preventDefault() }, face);

export const digitKeys = (digits, press) => digits.map((digit) => key(`${digit}`, null, () => press(digit)));

export const eraseKey = (press) => key(icon("erase"), "Erase", press);
