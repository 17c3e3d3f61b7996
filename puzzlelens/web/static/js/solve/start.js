// What Solve and Correct need before they are first shown.

import { listFormats } from "../exports.js";
import { openFile } from "../open-file.js";

export async function startSolve(setup) {
  openFile.largestUpload = setup.largest_upload;
  listFormats(setup.formats);
}
