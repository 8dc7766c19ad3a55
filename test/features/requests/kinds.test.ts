import { expect, test } from "vitest";
import { allOf } from "../../../src/engine/feature.ts";
import { isMoney, REQUEST_KINDS } from "../../../src/features/requests/rules.ts";
import { FEATURES } from "../../../src/features.ts";

test("every kind of request for money has exactly one reviewer", () => {
  const reviewed = allOf(FEATURES, "requestKinds").flatMap(({ kinds }) => kinds);
  expect(reviewed.toSorted()).toEqual(REQUEST_KINDS.filter(isMoney).toSorted());
});
