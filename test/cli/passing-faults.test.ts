import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { AdminApi } from "../../src/cli/api.ts";
import { requireRoom } from "../../src/cli/serve/disk.ts";
import { answering } from "../support/e2e/loopback.ts";

const RESTARTED = [503, "Your worker restarted mid-request. Please try sending the request again."];
const NO_DATABASE = [503, { error: { code: "unavailable", message: "The records cannot be read." } }];
const INVALID = [400, { error: { code: "invalid", message: "No such kind." } }];

test.each([
  ["request", RESTARTED, 2, "done"],
  ["request", NO_DATABASE, 1, "unavailable"],
  ["requestPatiently", NO_DATABASE, 2, "done"],
  ["requestPatiently", INVALID, 1, "invalid"],
])("%s that meets %j is sent %i times under one key", async (method, fault, sends, outcome) => {
  const keys = [];
  const url = await answering(({ headers }) =>
    keys.push(headers["idempotency-key"]) === 1 ? fault : [200, { code: "done" }],
  );
  const reply = await new AdminApi(url, "key")[method]("POST", "/demo", {}).catch((error) => error);
  expect(reply.code).toBe(outcome);
  expect(keys).toEqual(Array(sends).fill(keys[0]));
});

test("a disk with too little room is refused", () => {
  expect(() => requireRoom(tmpdir(), 1)).not.toThrow();
  expect(() => requireRoom(tmpdir(), 2 ** 40)).toThrow("is full");
});
