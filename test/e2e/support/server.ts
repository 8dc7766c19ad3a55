import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, inject, onTestFinished } from "vitest";
import { attach } from "../../../scripts/support/local-server.ts";

/** The server that all e2e files share. A test that changes anything does so in a group of its own. */
export const server = attach(inject("server"));

export function newGroupId() {
  return `g-${crypto.randomUUID()}`;
}

/** The id of a new group with one hotel, `beach`. */
export async function newGroup() {
  const id = newGroupId();
  await server.admin("POST", "/groups", { id, name: "Test Group" });
  const hotel = { id: "beach", name: "Beach Hotel", time_zone: "America/New_York", currency: "USD" };
  await server.admin("POST", `/groups/${id}/properties`, hotel);
  return id;
}

/** The one JSON value that a command prints. Write it as typed; `more` is for arguments with spaces. */
export async function cliJson(line, ...more) {
  const { exitCode, stdout, stderr } = await server.cli([...line.split(" "), ...more, "--json"]);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** A folder that lasts until the end of the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "hotel-tools test "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
