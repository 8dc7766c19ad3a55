import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, inject, onTestFinished } from "vitest";
import { attach, startServer } from "../../../scripts/support/local-server.ts";
import { stateFolder } from "../../../src/cli/state.ts";
import { callCli } from "./cli.ts";

/** The server that all e2e files share. A test that changes anything does so in a group of its own. */
export const server = withCliInProcess(attach(inject("server")));

/** Vitest shows it if the test fails. */
export const logToConsole = (text) => console.error(text);

/** For settings that the shared server cannot have. It costs seconds, though its database comes migrated. */
export async function startOwnServer(options) {
  const state = mkdtempSync(join(tmpdir(), "hotel-tools-"));
  cpSync(inject("migratedData"), stateFolder(state).data, { recursive: true });
  const own = await startServer({ ...options, state, log: logToConsole });
  const stop = () => own.stop().then(() => remove(state));
  return { ...withCliInProcess(own), stop };
}

function withCliInProcess(handle) {
  return { ...handle, cli: (args) => callCli([...args, "--state", handle.state]) };
}

function remove(folder) {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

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
  onTestFinished(() => remove(folder));
  return folder;
}
