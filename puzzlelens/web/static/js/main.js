// Start the page.

import { ask } from "./api.js";
import "./correct/view.js";
import "./play/view.js";
import { offerReview } from "./review.js";
import { startSolve } from "./solve/start.js";
import "./solve/view.js";
import { showAddressed } from "./views.js";

const setup = await ask("setup");
await startSolve(setup);
if (setup.has_collection) {
  offerReview();
  if (!location.hash) history.replaceState(null, "", "#review");
}
await showAddressed();
