// @module-tag slow
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeChat } from "../../support/e2e/fake-chat.ts";
import { cliJson, newGroup, scratchFolder, server } from "../../support/e2e/server.ts";

const PATIENCE = { timeout: 30_000, interval: 200 };

/** What the service does at first, and the cause that the admin is then given. */
const FAILURES = {
  hangs: [() => {}, "The address did not answer."],
  refuses: [(service) => service.close(), "The address did not answer."],
  fails: [(service) => answer(service, 500), "The address answered HTTP 500."],
};

function answer(service, status) {
  service.answer = ({ response }) => response.writeHead(status).end();
}

function fileOf(text) {
  const path = join(scratchFolder(), "file");
  writeFileSync(path, text);
  return path;
}

async function streamDespite(name, [fail, failure]) {
  const [service, group] = [await fakeChat(), await newGroup()];
  const command = `audit stream --group ${group}`;
  const shown = () => server.cli(command.split(" "));
  fail(service);
  await cliJson(
    `${command} --set http://${service.host}/secret --authorization-file`,
    fileOf("Bearer abc\n"),
  );
  await expect
    .poll(shown, { ...PATIENCE, message: name })
    .toMatchObject({ exitCode: 1, stdout: expect.stringContaining(failure) });

  answer(service, 200);
  if (name === "refuses") await service.reopen();
  await expect.poll(shown, { ...PATIENCE, message: name }).toMatchObject({ exitCode: 0 });
  // Asking for the state writes records, so a second batch may have followed.
  const { body, response } = service.posts.findLast(({ body }) => JSON.parse(body).records[0].seq === 1);
  const { records, checkpoint } = JSON.parse(body);
  expect(response.req.headers.authorization).toBe("Bearer abc");
  const keys = fileOf((await server.cli(["audit", "public-key"])).stdout);
  expect((await cliJson(command)).stream.position).toBeGreaterThanOrEqual(records.length);
  const verdict = await cliJson("audit verify-batch", fileOf(body), "--public-key", keys);
  expect(verdict).toEqual({ intact: true, group, first_seq: 1, last_seq: records.length });
  const edited = fileOf(body.replace("group.create", "group.update"));
  expect((await server.cli(["audit", "verify-batch", edited, "--public-key", keys])).exitCode).toBe(1);

  const log = fileOf(records.map((record) => JSON.stringify(record)).join("\n"));
  const evidence = ["--checkpoint", fileOf(JSON.stringify(checkpoint)), "--public-key", keys];
  expect(await cliJson("audit verify", log, ...evidence)).toMatchObject({ signed_through: records.length });
  expect(await cliJson(`${command} --remove`)).toEqual({ stream: null });
}

// Side by side, since each waits for real seconds.
test("a batch that verifies reaches a log service that at first hangs, refuses or fails", async () => {
  await Promise.all(Object.entries(FAILURES).map(([name, failure]) => streamDespite(name, failure)));
});
