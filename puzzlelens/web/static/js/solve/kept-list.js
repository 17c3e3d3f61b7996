// The files whose corrections were left in a tab that is closed, or that is open elsewhere.

import { $, fill, html } from "../dom.js";
import { editedFiles, forget } from "../kept-files.js";
import { mayDiscard, openFile } from "../open-file.js";

function row({ id, name }) {
  const discard = async () => {
    if (await mayDiscard(name)) await forget(id);
    await drawKept();
  };
  const resume = () => openFile.resume(id).then(drawKept);
  const button = (verb, onclick) => html("button", { class: "small", "aria-label": `${verb} ${name}`, onclick }, verb);
  const parts = [html("span", { class: "source" }, name), button("Resume", resume), button("Discard", discard)];
  return html("li", { class: "row" }, parts);
}

export async function drawKept() {
  const files = await editedFiles();
  $("kept").hidden = !files.length;
  fill($("kept-list"), files.map(row));
}
