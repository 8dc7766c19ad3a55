import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { callCli } from "../../support/e2e/cli.ts";
import { cliJson, newGroup, scratchFolder, server } from "../../support/e2e/server.ts";

let group = "";
let lines = [];

beforeAll(async () => {
  group = await newGroup();
  lines = (await server.cli(["audit", "export", "--group", group])).stdout.trimEnd().split("\n");
});

function saved(content) {
  const file = join(scratchFolder(), "saved");
  writeFileSync(file, content);
  return file;
}

async function verify(content, ...options) {
  const { exitCode, stdout } = await callCli(["audit", "verify", saved(content), ...options, "--json"]);
  return { exitCode, ...JSON.parse(stdout) };
}

test("an export holds the whole log, as JSON Lines or as one JSON value", async () => {
  const records = lines.map((line) => JSON.parse(line));
  expect(records.map((record) => record.tool)).toEqual(["group.create", "property.add", "audit.export"]);
  expect((await cliJson(`audit export --group ${group}`)).records.slice(0, 3)).toEqual(records);
});

test.each([
  ["as it was written", () => `${lines.join("\n")}\n`],
  ["with a byte order mark and CRLF", () => `\uFEFF${lines.join("\r\n")}\r\n`],
  ["as UTF-16", () => Buffer.from(`\uFEFF${lines.join("\r\n")}`, "utf16le")],
])("an export is intact %s", async (_, content) => {
  expect(await verify(content())).toMatchObject({
    exitCode: 0,
    intact: true,
    records: 3,
    first_bad_seq: null,
  });
});

test.each([
  ["an edited record", () => lines.with(1, lines[1].replace('"beach"', '"lodge"')), 2],
  ["a removed record", () => lines.toSpliced(1, 1), 2],
  ["a garbled line", () => lines.with(2, lines[2].slice(0, 40)), 3],
  ["an empty file", () => [], 1],
])("%s is found", async (_, damaged, seq) => {
  expect(await verify(damaged().join("\n"))).toMatchObject({
    exitCode: 1,
    intact: false,
    first_bad_seq: seq,
  });
});

test("a signed checkpoint and a pinned key prove an export, and show its cut tail", async () => {
  const printed = async (...args) => (await server.cli(["audit", ...args])).stdout;
  const checkpoint = await printed("checkpoint", "--group", group);
  const [log, key] = await Promise.all([printed("export", "--group", group), printed("public-key")]);
  const signed = ["--checkpoint", saved(checkpoint)];
  const receipt = `2:${JSON.parse(lines[1]).hash}`;
  const [whole, cut] = await Promise.all([
    verify(log, ...signed, "--public-key", saved(key), "--receipt", receipt),
    verify(lines.slice(0, 2).join("\n"), ...signed),
  ]);
  expect(whole).toMatchObject({ exitCode: 0, intact: true, signer: "verified" });
  expect(cut).toMatchObject({ exitCode: 1, intact: false, first_bad_seq: 3, signer: "unverified" });
});

test("a check on the server counts the whole log", async () => {
  expect(await cliJson(`audit check --group ${await newGroup()}`)).toMatchObject({
    intact: true,
    records: 2,
    first_bad_seq: null,
  });
});
