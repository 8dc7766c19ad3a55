import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";

const BOOKINGS =
  "booking_id,property,guest_name,check_in,check_out\nB-1,beach,Ada Okafor,2026-03-14,2026-03-17\n";

/** A webhook on loopback, until the test ends. It keeps each post, and answers it only if `answer` does. */
export async function fakeChat() {
  const chat = { posts: [], answer: () => {} };
  const server = createServer(async (request, response) => {
    const post = { path: request.url, body: await text(request), response };
    chat.posts.push(post);
    chat.answer(post);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const { port } = server.address();
  return Object.assign(chat, {
    host: `127.0.0.1:${port}`,
    /** Connections are refused until `reopen`. */
    close: () => server.close().closeAllConnections(),
    reopen: () => once(server.listen(port, "127.0.0.1"), "listening"),
  });
}

/** Files a request at the group's hotel `beach`, and gives the link that its notice must hold. */
export async function causeNotice(server, groupId, details) {
  await server.admin("POST", `/groups/${groupId}/imports/bookings`, BOOKINGS);
  const person = { role: "front_desk", email: "desk@example.com" };
  const { key } = await server.admin("POST", `/groups/${groupId}/keys`, person);
  const desk = await connect({ url: server.url, key });
  const { request_id } = await desk.call("create_booking_request", {
    booking_id: "B-1",
    kind: "other",
    details,
  });
  await desk.close();
  return `/console/${groupId}/requests/${request_id}`;
}
