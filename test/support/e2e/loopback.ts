import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** The address of a server that lasts until the end of the test. `answer` gives a status and a body. */
export async function answering(answer) {
  const server = createServer((request, response) => {
    const [status, body] = answer(request);
    response.writeHead(status).end(typeof body === "string" ? body : JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
