// Talking to the server. Every failure becomes a Problem, whose message is a sentence for the page.

export class Problem extends Error {
  /** `status` is that of the server's refusal, if it made one. */
  constructor(message, status = null) {
    super(message);
    this.status = status;
  }

  /** Whether what was asked is at fault, so that asking again would not help. */
  get isFinal() {
    return this.status === 422;
  }
}

const UNREACHABLE = "The server does not answer. Check that puzzlelens serve is still running.";

function unreachable(error) {
  throw error.name === "AbortError" ? error : new Problem(UNREACHABLE);
}

async function send(route, options) {
  const response = await fetch(`page/${route}`, options).catch(unreachable);
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw new Problem(body.error ?? `The server refused the request (status ${response.status}).`, response.status);
}

export const get = (route, signal) => send(route, { signal });

export const post = (route, body, signal) =>
  send(route, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });

export function upload(route, file, fields, signal) {
  const body = new FormData();
  body.append("file", file);
  body.append("options", JSON.stringify(fields));
  return send(route, { method: "POST", body, signal });
}

async function jsonOf(response, signal) {
  const json = await (await response).json().catch(unreachable);
  signal?.throwIfAborted(); // it may have been cancelled as its last bytes came
  return json;
}

/** The JSON that a route answers, to a GET or, given a body, to a POST. */
export const ask = (route, body, signal) => jsonOf(body ? post(route, body, signal) : get(route, signal), signal);

/** The JSON that a route answers to an upload. */
export const askAbout = (route, file, fields, signal) => jsonOf(upload(route, file, fields, signal), signal);
