import { createCipheriv } from "node:crypto";
import { expect, test } from "vitest";
import { unseal } from "../../src/engine/cipher.ts";
import { openSecret, sealSecret } from "../../src/engine/secrets.ts";
import { readSettings } from "../../src/kernel/settings.ts";

const keyed = (digit) => readSettings({ CREDENTIALS_KEY: digit.repeat(64) });
const refusal = (words) => ({ code: "unavailable", message: expect.stringContaining(words) });

test("a secret opens only under its key and for its group, and is never sealed the same twice", async () => {
  const sealed = await sealSecret(keyed("a"), "north", "Zoë's secret");
  expect(await openSecret(keyed("a"), "north", sealed)).toBe("Zoë's secret");
  expect(await sealSecret(keyed("a"), "north", "Zoë's secret")).not.toBe(sealed);
  for (const given of [
    [keyed("b"), "north", sealed],
    [keyed("a"), "south", sealed],
    [keyed("a"), "north", sealed.slice(4)],
    [keyed("a"), "north", ""],
  ]) {
    await expect(openSecret(...given)).rejects.toMatchObject(refusal("connect again"));
  }
});

test("a server without the key says how to set it, and a bad key is named", async () => {
  for (const use of [sealSecret, openSecret])
    await expect(use(readSettings({}), "north", "text")).rejects.toMatchObject(refusal(".dev.vars"));
  expect(() => keyed("x")).toThrow("CREDENTIALS_KEY must be 64 hex digits");
});

test("a reply that an earlier release sealed, bound to nothing, still opens", async () => {
  const [key, iv] = [Buffer.alloc(32, 1), Buffer.alloc(12, 2)];
  const cipher = createCipheriv("aes-256-gcm", key, iv);
  const sealed = Buffer.concat([iv, cipher.update("kept"), cipher.final(), cipher.getAuthTag()]);
  expect(await unseal(key, sealed.toString("base64"))).toBe("kept");
});
