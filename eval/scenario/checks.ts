import { isDeepStrictEqual } from "node:util";
import { z } from "zod";

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const names = z.array(z.string()).min(1);

const check = z.union([
  scalar,
  z.strictObject({ contains: z.string().min(1) }),
  z.strictObject({ lacks: z.string().min(1) }),
  z.strictObject({ keys: names }),
  z.strictObject({ members: names }),
  z.strictObject({ length: z.number().int().min(1) }),
]);

/** From a path, such as `result.bookings.*.status`, to what must hold there. A bare value means "equals". */
export const expectations = z
  .record(z.string(), check)
  .refine((checks) => Object.keys(checks).length > 0, "must hold at least one check");

type Check = z.output<typeof check>;

/** Every check that does not hold, in words. Finding nothing to check is a failure, never a pass. */
export function problemsWith(observed: unknown, expected: z.output<typeof expectations>): string[] {
  return Object.entries(expected).flatMap(([path, wanted]) => {
    const values = valuesAt(observed, path);
    if (values.includes(undefined)) return `${path} is missing`;
    if (values.some(isEmpty)) return `${path} is empty`;
    return values.every((value) => holds(wanted, value)) ? [] : `${path} is not ${JSON.stringify(wanted)}`;
  });
}

/** `*` stands for every item of a list. A branch that leads nowhere, as an empty list does, gives undefined. */
export function valuesAt(root: unknown, path: string): unknown[] {
  let values = [root];
  for (const segment of path.split(".")) values = values.flatMap((value) => childrenOf(value, segment));
  return values;
}

function childrenOf(value: unknown, segment: string): unknown[] {
  if (segment === "*") return Array.isArray(value) && value.length > 0 ? value : [undefined];
  return [isObject(value) && Object.hasOwn(value, segment) ? value[segment] : undefined];
}

function holds(wanted: Check, value: unknown): boolean {
  if (wanted === null || typeof wanted !== "object") return value === wanted;
  if (value === null) return false;
  if ("contains" in wanted) return textOf(value).includes(wanted.contains);
  if ("lacks" in wanted) return !textOf(value).toLowerCase().includes(wanted.lacks.toLowerCase());
  if ("keys" in wanted) return isObject(value) && sameMembers(Object.keys(value), wanted.keys);
  if ("members" in wanted) return Array.isArray(value) && sameMembers(value, wanted.members);
  return Array.isArray(value) && value.length === wanted.length;
}

/** All the text inside a value, unescaped, so that a quote or a line break cannot hide a match. */
function textOf(value: unknown): string {
  return isObject(value) ? Object.values(value).map(textOf).join("\n") : String(value);
}

function sameMembers(found: readonly unknown[], wanted: readonly string[]): boolean {
  return isDeepStrictEqual(found.toSorted(), wanted.toSorted());
}

function isEmpty(value: unknown): boolean {
  return value === "" || (isObject(value) && Object.keys(value).length === 0);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
