// Start the page.

import { ask } from "./api.js";
import "./correct/view.js";
import { openFile } from "./open-file.js";
import { listFormats } from "./exports.js";
import "./play/view.js";
import { offerReview } from "./review.js";
import "./solve/view.js";
import { showAddressed } from "./views.js";

const setup = await ask("setup");
openFile.largestUpload = setup.largest_upload;
listFormats(setup.formats);
if (setup.has_collection) {
  offerReview();
  if (!location.hash) history.replaceState(null, "", "#review");
}
await showAddressed();
