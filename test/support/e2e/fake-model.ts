import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** A fake of Anthropic's Messages API on loopback. Each request takes the next of `replies`. */
export async function fakeModel() {
  const requests = [];
  const replies = [];
  const server = createServer(async (request, response) => {
    const { authorization: key, "anthropic-workspace-id": workspace } = request.headers;
    requests.push({ path: request.url, key, workspace, ...(await json(request)) });
    (replies.shift() ?? fails(500))(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, replies, close };
}

let calls = 0;

/** A block is a text, or a tool's name with its arguments. */
export const says = (...blocks) => stops(blocks.some(Array.isArray) ? "tool_use" : "end_turn", ...blocks);

export const stops =
  (stop_reason, ...blocks) =>
  (response) => {
    const send = (type, more) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...more })}\n\n`);
    const usage = { input_tokens: 1, output_tokens: 1 };
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    send("message_start", { message: { id: "msg", type: "message", role: "assistant", content: [], usage } });
    blocks.forEach((block, index) => {
      const [content_block, delta] = Array.isArray(block)
        ? [
            { type: "tool_use", id: `toolu_${++calls}`, name: block[0], input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(block[1]) },
          ]
        : [
            { type: "text", text: "" },
            { type: "text_delta", text: block },
          ];
      send("content_block_start", { index, content_block });
      send("content_block_delta", { index, delta });
      send("content_block_stop", { index });
    });
    send("message_delta", { delta: { stop_reason }, usage });
    send("message_stop");
    response.end();
  };

export const fails = (status) => (response) =>
  response.writeHead(status, { "retry-after-ms": "1" }).end('{"type":"error","error":{"type":"api_error"}}');
