// What is open: the file, its page, the puzzles on it and the one chosen. The server keeps none of it.

import { Problem, upload } from "./api.js";
import { whileWaiting } from "./notice.js";
import { Proof } from "./proof.js";
import { encloses, middleOf } from "./solve/mesh.js";

/** Fires "change" when anything that it holds has changed. */
class Desk extends EventTarget {
  largestUpload = Infinity;
  file = null;
  /** { page, pages, error, photo: { url, width, height } or null } */
  page = null;
  proofs = [];
  proof = null;
  // The pages of this file that were read, so that turning a page loses no correction.
  #opened = new Map();

  async open(file, number = 1) {
    let opened = file === this.file && this.#opened.get(number);
    if (!opened) {
      const { puzzles, ...page } = await this.#send("read", file, { page: number });
      opened = { page, proofs: puzzles.map((reading) => this.#proofOf(reading)) };
    }
    if (file !== this.file) this.#opened.clear();
    this.#opened.set(number, opened);
    Object.assign(this, { file }, opened);
    this.choose(this.proofs[0] ?? null);
  }

  /** Read the grid between four corners of the photo, in place of any that was found there before. */
  async readAt(corners, size) {
    const { file, page, proofs } = this;
    const proof = this.#proofOf(await this.#send("corners", file, { page: page.page, corners, size }));
    const before = proofs.findIndex(({ reading }) => encloses(corners, middleOf(reading.corners)));
    proofs.splice(before < 0 ? proofs.length : before, 1, proof);
    if (proofs === this.proofs) this.choose(proof);
  }

  close() {
    [this.file, this.page, this.proofs] = [null, null, []];
    this.#opened.clear();
    this.choose(null);
  }

  choose(proof) {
    this.proof = proof;
    this.dispatchEvent(new Event("change"));
  }

  #proofOf(reading) {
    const proof = new Proof(reading);
    proof.addEventListener("change", () => this.dispatchEvent(new Event("change")));
    return proof;
  }

  #send(route, file, options) {
    if (file.size > this.largestUpload) {
      throw new Problem(`${file.name} is larger than the limit of ${this.largestUpload / 1e6} MB.`);
    }
    const read = async (signal) => (await upload(route, file, options, signal)).json();
    return whileWaiting("file", `Reading ${file.name}…`, read);
  }
}

export const desk = new Desk();
