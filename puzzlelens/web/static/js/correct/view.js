// Correct: the chosen puzzle of the open file, in the editor.

import { $ } from "../dom.js";
import { openFile } from "../open-file.js";
import { readByCorners } from "../solve/reread.js";
import { addView, isShowing } from "../views.js";
import { editor } from "./editor.js";

function enter() {
  const { draft, drafts, file, page } = openFile;
  $("correct-empty").hidden = Boolean(draft);
  $("correct-bar").hidden = !draft;
  editor.open(draft);
  if (!draft) return;
  const place = [page.pages > 1 && `page ${page.page}`, drafts.length > 1 && `puzzle ${drafts.indexOf(draft) + 1}`];
  $("correct-source").textContent = [file.name, ...place, draft.reading.caption].filter(Boolean).join(" · ");
  $("move-corners").hidden = !page.photo;
}

openFile.addEventListener("change", () => isShowing("correct") && openFile.draft !== editor.draft && enter());
$("move-corners").addEventListener("click", async () => {
  if (!(await editor.commit())) return;
  await readByCorners(openFile.draft);
  if (isShowing("correct")) enter();
});

addView("correct", {
  enter,
  key: (event) => Boolean(openFile.draft) && editor.key(event),
  mayLeave: () => editor.commit(),
});
