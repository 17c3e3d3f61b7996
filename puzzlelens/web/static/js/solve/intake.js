// The ways in: a camera, a file picker, a drop, a paste, a typed line or a sample. Each ends as a file of bytes.

import { Problem, get } from "../api.js";
import { $ } from "../dom.js";
import { whileWaiting } from "../notice.js";
import { openFile } from "../open-file.js";
import { show } from "../views.js";

async function open(file) {
  if (!file || document.querySelector("dialog[open]")) return;
  const view = location.hash;
  // Whoever has gone to another view during the wait is left there.
  if (!(await openFile.open(file))) return;
  if (location.hash === view) await show("solve");
  await openFile.skipCover();
}

const openText = (text) => text.trim() && open(new File([text], "Typed puzzle"));

/** Only a secure page may read the clipboard, and one served to a phone is not. It offers a place to paste into. */
async function paste() {
  const items = await navigator.clipboard?.read?.().catch(() => null);
  $("paste-here").hidden = Boolean(items);
  if (!items) return $("paste-here").focus();
  const contents = items.flatMap((item) => item.types.map((type) => ({ item, type })));
  const picture = contents.find(({ type }) => type.startsWith("image/"));
  if (picture) return open(new File([await picture.item.getType(picture.type)], "Pasted picture"));
  const plain = contents.find(({ type }) => type === "text/plain");
  const text = plain && (await (await plain.item.getType(plain.type)).text());
  if (!text?.trim()) throw new Problem("The clipboard holds no picture or text. Copy a puzzle first.");
  return openText(text);
}

$("paste").addEventListener("click", paste);
$("paste-here").addEventListener("beforeinput", (event) => event.preventDefault());

for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => $(button.dataset.opens).click());
}

for (const input of [$("camera"), $("file")]) {
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = ""; // so that choosing the same file again is a change
    open(file);
  });
}

for (const button of document.querySelectorAll("[data-sample]")) {
  button.addEventListener("click", async () => {
    const name = `${button.dataset.sample}.jpg`;
    const fetched = async (signal) => (await get(`samples/${name}`, signal)).blob();
    await open(new File([await whileWaiting("file", `Fetching ${name}…`, fetched)], name));
  });
}

$("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  openText($("typed-text").value);
});

addEventListener("paste", (event) => {
  const [file] = event.clipboardData.files;
  const text = event.clipboardData.getData("text");
  // A field of one line would run a typed grid's lines together.
  if (!file && event.target instanceof HTMLInputElement && !text.trim().includes("\n")) return;
  event.preventDefault();
  if (file) open(file);
  else openText(text);
});

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  $("drop").hidden = false;
});
$("drop").addEventListener("dragleave", () => ($("drop").hidden = true));
addEventListener("drop", (event) => {
  $("drop").hidden = true;
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});
