// Making a new puzzle. Only the sizes and grades that the generator can make are offered.

import { ask } from "../api.js";
import { $, fill, html } from "../dom.js";
import { cancelWait, whileWaiting } from "../notice.js";
import { recall, remember } from "../storage.js";
import { newGame } from "./game.js";
import { session } from "./session.js";

let wanted = recall("localStorage", "new-puzzle") ?? { kind: "calcudoku", with: [], size: 6, grade: "easy" };
/** The server's answer for the kind and the clues that are wanted: { sorts, types, grades }, the last by size. */
let offer = null;

const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** Fill a list with `values`, and choose the wanted one, or else the last. */
function choose(select, values, value, labelOf) {
  fill(
    select,
    values.map((each) => html("option", { value: each }, labelOf(each))),
  );
  select.value = values.includes(value) ? value : values.at(-1);
  select.disabled = !values.length;
  return select.value;
}

const typeChoice = ({ type, name }) =>
  html("label", {}, html("input", { type: "checkbox", value: type }), capital(name));

const sortChoice = ({ name, label, size }) => html("option", { value: name, "data-size": size }, label);

function drawForm({ sorts, types, grades }) {
  if (!$("new-kind").length) fill($("new-kind"), sorts.map(sortChoice));
  $("new-kind").value = wanted.kind;
  $("new-with").hidden = !types.length;
  if ($("new-types").children.length !== types.length) fill($("new-types"), types.map(typeChoice));
  for (const box of $("new-types").querySelectorAll("input")) box.checked = wanted.with.includes(box.value);
  const chosen = types.filter(({ type }) => wanted.with.includes(type));
  $("new-with-names").textContent = chosen.map(({ name }) => name).join(", ") || "none";
  const size = choose($("new-size"), Object.keys(grades), `${wanted.size}`, (side) => `${side}×${side}`);
  choose($("new-grade"), grades[size] ?? [], wanted.grade, capital);
  $("new-puzzle").disabled = !size;
  $("new-impossible").hidden = Boolean(size);
}

const chosenTypes = () => [...$("new-types").querySelectorAll(":checked")].map(({ value }) => value);

/** Show the form for what is wanted. */
export function offerNewPuzzles() {
  const asked = (offer = ask("offer", { kind: wanted.kind, with: wanted.with }));
  return asked.then((answer) => asked === offer && drawForm(answer));
}

function want(changes) {
  wanted = { ...wanted, ...changes };
  remember("localStorage", "new-puzzle", wanted);
  return offerNewPuzzles();
}

export async function startNewPuzzle() {
  const make = async (signal) => {
    await offer; // the form may still be changing
    const [size, grade] = [Number($("new-size").value), $("new-grade").value];
    const { puzzle } = await ask("generate", { kind: wanted.kind, with: chosenTypes(), size, grade }, signal);
    return newGame({ puzzle, title: capital(grade), isAutomatic: session.game?.isAutomatic ?? false });
  };
  await session.open(await whileWaiting("new puzzle", "Making a puzzle…", make));
}

$("new-kind").addEventListener("change", ({ target }) =>
  want({ kind: target.value, size: Number(target.selectedOptions[0].dataset.size) }),
);
$("new-types").addEventListener("change", () => want({ with: chosenTypes() }));
$("new-size").addEventListener("change", ({ target }) => want({ size: Number(target.value) }));
$("new-grade").addEventListener("change", ({ target }) => want({ grade: target.value }));
$("new-puzzle").addEventListener("click", startNewPuzzle);
// A game that is opened meanwhile is the later wish.
session.addEventListener("open", () => cancelWait("new puzzle"));
