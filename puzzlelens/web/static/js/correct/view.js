// Correct: the chosen puzzle of the open file, in the editor.

import { desk } from "../desk.js";
import { $ } from "../dom.js";
import { markCorners } from "../solve/corners.js";
import { addView, isShowing } from "../views.js";
import { editor } from "./editor.js";

function enter() {
  const { proof, proofs, file, page } = desk;
  $("correct-empty").hidden = Boolean(proof);
  $("correct-bar").hidden = !proof;
  editor.open(proof);
  if (!proof) return;
  const place = [page.pages > 1 && `page ${page.page}`, proofs.length > 1 && `puzzle ${proofs.indexOf(proof) + 1}`];
  $("correct-source").textContent = [file.name, ...place, proof.reading.caption].filter(Boolean).join(" · ");
  $("move-corners").hidden = !page.photo;
}

desk.addEventListener("change", () => isShowing("correct") && desk.proof !== editor.proof && enter());
$("move-corners").addEventListener("click", () => markCorners(desk.proof));

addView("correct", { enter, key: (event) => Boolean(desk.proof) && editor.key(event) });
