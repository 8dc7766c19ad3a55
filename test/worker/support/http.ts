import { env, exports } from "cloudflare:workers";

export const BASE_URL = "http://localhost:8787";

/** A request to the Worker, as it would come from outside. */
export function send(path, init = {}) {
  const url = new URL(path, BASE_URL);
  const request = new Request(url, { redirect: "manual", ...init });
  request.headers.set("Host", url.host);
  return exports.default.fetch(request);
}

/** A call to the operator's API, as `{status, body}`. Text and bytes go as they are, anything else as JSON. */
export async function tryAdmin(method, path, body) {
  const isFile = typeof body === "string" || body instanceof Uint8Array;
  const response = await send(`/admin/v1${path}`, {
    method,
    headers: { Authorization: `Bearer ${env.OPERATOR_KEY}` },
    body: isFile ? body : JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

/** The same, for a call that must succeed. */
export async function admin(method, path, body) {
  const answer = await tryAdmin(method, path, body);
  if (answer.status >= 300)
    throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
  return answer.body;
}
