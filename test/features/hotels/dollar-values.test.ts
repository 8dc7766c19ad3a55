import currencyCodes from "currency-codes";
import { expect, test } from "vitest";
import { dollarMinorIn } from "../../../src/features/hotels/dollar-values.ts";

test("every ISO 4217 currency has a round dollar value", () => {
  for (const { code } of currencyCodes.data)
    expect(String(dollarMinorIn(code)), code).toMatch(/^[1-9]\d?0*$/);
});
