// @module-tag slow
import { expect, test } from "vitest";
import { causeNotice, fakeChat } from "../../support/e2e/fake-chat.ts";
import { cliJson, newGroup, server } from "../../support/e2e/server.ts";

const PATIENCE = { timeout: 30_000, interval: 100 };

/** What the address does at first, and the cause that the admin is then given. */
const FAILURES = {
  hangs: [() => {}, "The address did not answer."],
  refuses: [(chat) => chat.close(), "The address did not answer."],
  fails: [answering(500), "The address answered HTTP 500."],
  redirects: [answering(307, { Location: "/elsewhere" }), "The address answered HTTP 307."],
};

function answering(status, headers) {
  return (chat) => {
    chat.answer = ({ response }) => response.writeHead(status, headers).end();
  };
}

async function deliverDespite(name, [fail, cause]) {
  const [chat, group] = [await fakeChat(), await newGroup()];
  const { host } = chat;
  const set = await cliJson(`group webhook ${group} --set http://${host}/secret --format slack`);
  expect(set).toEqual({ webhook: { host, format: "slack" } });
  const queued = async () => (await server.admin("GET", `/groups/${group}/deliveries`)).deliveries;

  fail(chat);
  const link = await causeNotice(server, group, "A cot");
  await expect.poll(queued, { ...PATIENCE, message: name }).toMatchObject([{ last_failure: cause }]);

  answering(200)(chat);
  if (name === "refuses") await chat.reopen();
  await expect.poll(queued, { ...PATIENCE, message: name }).toEqual([]);
  expect(chat.posts.length, name).toBeGreaterThan(name === "refuses" ? 0 : 1);
  for (const post of chat.posts)
    expect(post).toMatchObject({ path: "/secret", body: expect.stringContaining(link) });
  expect(await cliJson(`group webhook ${group} --remove`)).toEqual({ webhook: null });
}

// Side by side, since each waits for real seconds.
test("a notice gets through to an address that at first hangs, refuses, fails or redirects", async () => {
  await Promise.all(Object.entries(FAILURES).map(([name, failure]) => deliverDespite(name, failure)));
});
