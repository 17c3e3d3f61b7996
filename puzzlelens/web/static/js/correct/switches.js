// Check boxes for rules.

import { fill, html } from "../dom.js";

/** `rules` are rows of the server's table: { type, label, rule }. */
export function listSwitches(place, rules) {
  const row = ({ type, label, rule }) =>
    html("label", { title: rule }, html("input", { type: "checkbox", value: type }), label);
  fill(place, rules.map(row));
}

export const switchedOn = (place) => [...place.querySelectorAll(":checked")].map(({ value }) => value);

export function setSwitches(place, types) {
  for (const box of place.querySelectorAll("input")) box.checked = types.includes(box.value);
}
