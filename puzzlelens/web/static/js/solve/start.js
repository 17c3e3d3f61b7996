// What Solve and Correct need before they are first shown.

import { editor } from "../correct/editor.js";
import { listSwitches } from "../correct/switches.js";
import { $ } from "../dom.js";
import { forgetOldFiles } from "../kept-files.js";
import { openFile } from "../open-file.js";

export async function startSolve(setup) {
  openFile.largestUpload = setup.largest_upload;
  editor.start(setup);
  listSwitches($("solve-switches"), [...setup.rules, ...setup.shadings]);
  await openFile.resume();
  forgetOldFiles();
}
