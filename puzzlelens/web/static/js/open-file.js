// What is open: the file, its page, the puzzles on it and the one chosen. The server keeps none of it.

import { Problem, upload } from "./api.js";
import { whileWaiting } from "./notice.js";
import { Draft } from "./draft.js";
import { encloses, middleOf } from "./solve/mesh.js";

/** Fires "change" when anything that it holds has changed. */
class OpenFile extends EventTarget {
  largestUpload = Infinity;
  file = null;
  /** { page, pages, error, photo: { url, width, height } or null } */
  page = null;
  drafts = [];
  draft = null;
  // The pages of this file that were read, so that turning a page loses no correction.
  #opened = new Map();

  async open(file, number = 1) {
    let opened = file === this.file && this.#opened.get(number);
    if (!opened) {
      const { puzzles, ...page } = await this.#send("read", file, { page: number });
      opened = { page, drafts: puzzles.map((reading) => this.#draftOf(reading)) };
    }
    if (file !== this.file) this.#opened.clear();
    this.#opened.set(number, opened);
    Object.assign(this, { file }, opened);
    this.choose(this.drafts[0] ?? null);
  }

  /** Read the grid between four corners of the photo, in place of any that was found there before. */
  async readAt(corners, size) {
    const { file, page, drafts } = this;
    const draft = this.#draftOf(await this.#send("corners", file, { page: page.page, corners, size }));
    const before = drafts.findIndex(({ reading }) => encloses(corners, middleOf(reading.corners)));
    drafts.splice(before < 0 ? drafts.length : before, 1, draft);
    if (drafts === this.drafts) this.choose(draft);
  }

  close() {
    [this.file, this.page, this.drafts] = [null, null, []];
    this.#opened.clear();
    this.choose(null);
  }

  choose(draft) {
    this.draft = draft;
    this.dispatchEvent(new Event("change"));
  }

  #draftOf(reading) {
    const draft = new Draft(reading);
    draft.addEventListener("change", () => this.dispatchEvent(new Event("change")));
    return draft;
  }

  #send(route, file, options) {
    if (file.size > this.largestUpload) {
      throw new Problem(`${file.name} is larger than the limit of ${this.largestUpload / 1e6} MB.`);
    }
    const read = async (signal) => (await upload(route, file, options, signal)).json();
    return whileWaiting("file", `Reading ${file.name}…`, read);
  }
}

export const openFile = new OpenFile();
