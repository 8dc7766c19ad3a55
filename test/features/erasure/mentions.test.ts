import { expect, test } from "vitest";
import { mentionsOf, redactor } from "../../../src/features/erasure/mentions.ts";

test("other people's names, emails and numbers are not mentions", () => {
  const redact = redactor(
    mentionsOf([{ email: "ada@example.com", name: "Ada Okafor", phone: "+1 202 555 0142" }]),
  );
  const text = "Nada Okafor and Ada, nada@example.com, ada@example.com.au, +1 303 555 0142";
  expect(redact(text)).toBe(text);
});
