import { expect, test } from "vitest";
import { readSettings } from "../../src/kernel/settings.ts";

test.each([
  [{ SHIELD_MODE: "enforce" }, "SHIELD_BASE_URL"],
  [{ SHIELD_MODE: "on" }, "SHIELD_MODE"],
  [{ SHIELD_BASE_URL: "http://shield.example.com" }, "SHIELD_BASE_URL"],
  [{ SHIELD_PRE_CHECKS: "check" }, "SHIELD_PRE_CHECKS"],
])("the setting %j is refused by name", (variables, name) => {
  expect(() => readSettings(variables)).toThrow(name);
});
