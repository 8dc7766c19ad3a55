import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sha256 } from "../../src/kernel/hashing.ts";
import released from "../fixtures/released-migrations.json" with { type: "json" };

test("no released migration is edited, and a new one is listed with its hash", () => {
  const names = readdirSync("migrations").filter((name) => name.endsWith(".sql"));
  const hashes = names.map((name) => [name, sha256(readFileSync(`migrations/${name}`, "utf8"))]);
  expect(Object.fromEntries(hashes)).toEqual(released);
});
