// A question to the server about something that keeps changing.

import { Problem } from "../api.js";

// Cancelling a request costs the server a worker, so one that is overtaken is first given time to end by itself.
const OVERTAKEN_GRACE_MS = 3000;

/** One request is under way at a time. What changes meanwhile is asked about next, and only as it stands then. */
export class Inquiry {
  /** The latest answer, even if it was to an earlier question. */
  latest = null;
  #ask;
  #onReply;
  #wanted = null; // as JSON
  #reply = { question: null };
  #request = null;

  /** `ask(question, signal)` makes the request, and `onReply()` follows its answer or its failure. */
  constructor(ask, onReply) {
    [this.#ask, this.#onReply] = [ask, onReply];
  }

  /** { answer } or { problem }, if the server has replied to this question. Otherwise {}, and it is asked. */
  about(subject) {
    this.#wanted = JSON.stringify(subject);
    if (this.#wanted === this.#reply.question) return this.#reply;
    if (!this.#request) this.#send(this.#wanted);
    else if (this.#request.question !== this.#wanted) this.#request.overtaken();
    return {};
  }

  /** Forget a failure, so that the question is asked again. */
  retry() {
    if (this.#reply.problem) this.#reply = { question: null };
  }

  async #send(question) {
    const controller = new AbortController();
    let timer = null;
    const giveUp = () => this.#wanted !== question && controller.abort();
    this.#request = { question, overtaken: () => (timer ??= setTimeout(giveUp, OVERTAKEN_GRACE_MS)) };
    try {
      this.latest = await this.#ask(JSON.parse(question), controller.signal);
      this.#reply = { question, answer: this.latest };
    } catch (error) {
      const problem = error instanceof Problem ? error : new Problem("Something went wrong on this page.");
      if (!controller.signal.aborted) this.#reply = { question, problem };
    }
    clearTimeout(timer);
    this.#request = null;
    if (this.#wanted !== this.#reply.question) this.#send(this.#wanted);
    this.#onReply();
  }
}
