import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** Serves a fake on a free port of this machine. */
export async function onLoopback(fake) {
  const server = createServer(async (incoming, outgoing) => {
    const closed = new AbortController();
    outgoing.once("close", () => closed.abort());
    const { method, headers } = incoming;
    try {
      const body = method === "GET" || method === "HEAD" ? null : await buffer(incoming);
      const response = await fake.fetch(
        new Request(url + incoming.url, { method, headers, body, signal: closed.signal }),
      );
      outgoing
        .writeHead(response.status, Object.fromEntries(response.headers))
        .end(Buffer.from(await response.arrayBuffer()));
    } catch {
      outgoing.destroy();
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, close: () => server.close().closeAllConnections() };
}
