import { cpSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { shareWithPlainWrangler } from "../../src/cli/serve/config.ts";
import { DEFAULT_STATE, stateFolder } from "../../src/cli/state.ts";

let first: string;
let second: string;

beforeEach(() => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "checkouts-")));
  first = join(folder, "first");
  second = join(folder, "second");
  return () => rmSync(folder, { recursive: true });
});

const linkIn = (checkout: string): string => join(checkout, ".wrangler", "state");
const dataIn = (checkout: string): string => stateFolder(join(checkout, DEFAULT_STATE)).data;

/** Does what a start of the server does, and gives the warnings. */
function start(checkout: string): unknown[] {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  mkdirSync(dataIn(checkout), { recursive: true });
  shareWithPlainWrangler(stateFolder(join(checkout, DEFAULT_STATE)), {}, checkout);
  return stderr.mock.calls.map(([text]) => text);
}

function expectQuietStart(checkout: string): void {
  expect(start(checkout)).toEqual([]);
  expect(realpathSync(linkIn(checkout))).toBe(dataIn(checkout));
}

test("starting afresh keeps the link, with no warning", () => {
  expectQuietStart(first);
  rmSync(join(first, DEFAULT_STATE), { recursive: true });
  expectQuietStart(first);
});

test("a checkout that was moved is linked to its data again", () => {
  start(first);
  renameSync(first, second);
  expectQuietStart(second);
});

test("a copy of a checkout is linked to its own data, and the original keeps its own", () => {
  start(first);
  cpSync(first, second, { recursive: true });
  expectQuietStart(second);
  expect(realpathSync(linkIn(first))).toBe(dataIn(first));
});

test.each([
  ["folder", (link: string) => mkdirSync(link)],
  ["link", (link: string) => symlinkSync(second, link, "junction")],
])("the user's own %s is left alone, with a warning", (_, make) => {
  mkdirSync(join(first, ".wrangler"), { recursive: true });
  mkdirSync(second);
  make(linkIn(first));
  const before = realpathSync(linkIn(first));
  expect(start(first)).toEqual([expect.stringContaining(`until you remove ${linkIn(first)}`)]);
  expect(realpathSync(linkIn(first))).toBe(before);
});
