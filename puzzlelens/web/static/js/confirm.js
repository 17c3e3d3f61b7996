// Asking before something is thrown away.

import { $ } from "./dom.js";

/** Whether the person agrees. `yes` is the text of the button that does so, and `no` of the other. */
export async function confirmed({ title, text, yes, no = "Cancel" }) {
  const dialog = $("confirm");
  if (dialog.open) return false; // one answer must not settle two questions
  $("confirm-title").textContent = title;
  $("confirm-text").textContent = text;
  $("confirm-yes").textContent = yes;
  $("confirm-no").textContent = no;
  $("confirm-yes").onclick = () => dialog.close("yes");
  $("confirm-no").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "yes";
}
