import { expect, test } from "vitest";
import { promptFor } from "../../../src/features/access/sign-in/account-choice.ts";

test.for([
  ["https://accounts.google.com", undefined, "select_account"],
  ["https://login.microsoftonline.com/tenant/v2.0", undefined, "select_account"],
  ["https://id.example", ["login", "select_account"], "select_account"],
  ["https://id.example", ["none", "login"], "login"],
  ["https://id.example", undefined, "login"],
])("%s, which lists %j, is asked for %s", ([issuer, listed, prompt]) => {
  expect(promptFor({ issuer, prompt_values_supported: listed })).toBe(prompt);
});
