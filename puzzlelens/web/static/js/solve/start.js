// What Solve and Correct need before they are first shown.

import { offerSizes } from "../corners/dialog.js";
import { editor } from "../correct/editor.js";
import { forgetOldFiles } from "../kept-files.js";
import { openFile } from "../open-file.js";
import { offerRules } from "./rules.js";

export async function startSolve(setup) {
  openFile.largestUpload = setup.largest_upload;
  editor.start(setup);
  offerRules(setup);
  offerSizes(setup.sizes);
  await openFile.resume();
  forgetOldFiles();
}
