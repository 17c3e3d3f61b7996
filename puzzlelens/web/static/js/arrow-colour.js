// The colour of arrows: one choice for the whole page, kept between visits.

import { fill, html } from "./dom.js";
import { recall, remember } from "./storage.js";

const SWATCHES = { Grey: "#98a2b3", Violet: "#b9a3fb", Blue: "#4cb4ee", Orange: "#f9a03f" };

export let arrowColour;

function choose(colour) {
  arrowColour = colour;
  document.documentElement.style.setProperty("--arrow", colour);
  for (const button of document.querySelectorAll("button.swatch")) button.ariaPressed = button.value === colour;
  for (const picker of document.querySelectorAll("input.swatch")) picker.value = colour;
  remember("localStorage", "arrow-colour", colour);
}

function swatch([name, colour]) {
  const button = html("button", { class: "swatch", value: colour, "aria-label": name, onclick: () => choose(colour) });
  button.style.background = colour;
  return button;
}

for (const place of document.querySelectorAll(".swatches")) {
  const oninput = (event) => choose(event.target.value);
  const picker = html("input", { type: "color", class: "swatch", "aria-label": "Another colour", oninput });
  fill(place, html("span", {}, "Arrow colour"), Object.entries(SWATCHES).map(swatch), picker);
}
choose(recall("localStorage", "arrow-colour") ?? SWATCHES.Violet);
