import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";
import { cliJson, newGroup, server } from "../../support/e2e/server.ts";

const BOOKINGS =
  "booking_id,property,guest_name,check_in,check_out\nB-1,beach,Ada Okafor,2026-03-14,2026-03-17\n";

test("a call does not wait for the webhook, and a redirect is not followed", async () => {
  const paths = [];
  const chat = createServer((request) => paths.push(request.url)).listen(0, "127.0.0.1");
  onTestFinished(() => chat.close().closeAllConnections());
  await once(chat, "listening");
  const host = `127.0.0.1:${chat.address().port}`;
  const group = await newGroup();
  await server.admin("POST", `/groups/${group}/imports/bookings`, BOOKINGS);
  const set = await cliJson(`group webhook ${group} --set http://${host}/secret --format slack`);
  expect(set).toEqual({ webhook: { host, format: "slack" } });
  const { key } = await server.admin("POST", `/groups/${group}/keys`, {
    role: "front_desk",
    email: "d@example.com",
  });
  const desk = await connect({ url: server.url, key });

  for (const details of ["A cot", "A kettle"]) {
    const posted = once(chat, "request");
    const { request_id } = await desk.call("create_booking_request", {
      booking_id: "B-1",
      kind: "other",
      details,
    });
    const [request, response] = await posted;
    expect(JSON.stringify(await json(request))).toContain(`/console/${group}/requests/${request_id}`);
    // The call has its answer, and the webhook is still waiting for its own.
    expect(request.socket.destroyed).toBe(false);
    response.writeHead(307, { Location: "/elsewhere" }).end();
  }
  await desk.close();
  expect(await cliJson(`group webhook ${group} --remove`)).toEqual({ webhook: null });
  expect(paths).toEqual(["/secret", "/secret"]);
});
