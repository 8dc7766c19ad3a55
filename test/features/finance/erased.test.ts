import { expect, test } from "vitest";
import { erasedReference } from "../../../src/features/finance/rules/erased.ts";
import { checkNumbersIn } from "../../../src/features/finance/rules/pos-checks.ts";

test.each([
  ["QUIMBY", "[erased]"],
  ["Quimby/50608", "50608"],
  ["Rm 214 Quimby 881", "Rm 214 881"],
  ["CHK# 50608 Quimby", "CHK# 50608"],
  ["REQ-ABCDEF for Quimby", "REQ-ABCDEF"],
  ["CR-77", "CR-77"],
  ["Visa, Quimby", "Visa"],
])("of an erased guest's reference %j, %j is left, and stays", (reference, left) => {
  expect(erasedReference(reference)).toBe(left);
  expect(erasedReference(left)).toBe(left);
});

test("an erased reference still names its check, and not its room", () => {
  const line = { checkNumber: null, description: null, room: "101" };
  const numbers = checkNumbersIn({ ...line, reference: erasedReference("Rm 214 Quimby 881") });
  expect(numbers).toContain("881");
  expect(numbers).not.toContain("214");
});
