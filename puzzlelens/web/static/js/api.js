// Talking to the server. Every failure becomes a Problem, whose message is a sentence for the page.

export class Problem extends Error {}

const UNREACHABLE = "The server does not answer. Check that puzzlelens serve is still running.";

async function send(route, options) {
  let response;
  try {
    response = await fetch(`page/${route}`, options);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Problem(UNREACHABLE);
  }
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw new Problem(body.error ?? `The server refused the request (status ${response.status}).`);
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

/** The JSON that a route answers, to a GET or, given a body, to a POST. */
export const ask = async (route, body, signal) => (await (body ? post(route, body, signal) : get(route))).json();
