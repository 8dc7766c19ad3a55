// How a tool describes its output. A shape gives the JSON Schema for a role, and copies a value for
// that role, so a field that is not declared, or not theirs, cannot leave.
import { formatAmount, type Money } from "../../kernel/money.ts";
import { type Role, TOOL_ROLES } from "../../kernel/roles.ts";
import type { Sentence } from "../../kernel/sentence.ts";
import type { Finding } from "../guard/instructions.ts";
import type { MarkedText } from "../guard/marks.ts";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export interface JsonSchema {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly items?: JsonSchema;
}

export interface Viewer {
  readonly role: Role;
  guard(text: string, spans?: readonly Finding[]): string;
  writeMoney?(value: Money): string;
}

/** Takes a `Value` from the tool and gives `Shown` to the caller. */
export interface Shape<Value, Shown = Json> {
  schema(role: Role): JsonSchema;
  view(value: Value, viewer: Viewer): Shown;
}

export interface Field<Value, Shown = Json> {
  readonly roles: readonly Role[];
  readonly shape: Shape<Value, Shown>;
  readonly description?: string | undefined;
}

export type Fields = Readonly<Record<string, Field<never, unknown>>>;
export type ValuesOf<F extends Fields> = {
  readonly [Name in keyof F]: Parameters<F[Name]["shape"]["view"]>[0];
};
/** What a role that may see every field gets. */
export type ViewOf<F extends Fields> = { readonly [Name in keyof F]: ReturnType<F[Name]["shape"]["view"]> };

function plain<Value>(type: string): Shape<Value, Value> {
  return { schema: () => ({ type }), view: (value) => value };
}

export const integer: Shape<number, number> = plain("integer");
export const number: Shape<number, number> = plain("number");
export const flag: Shape<boolean, boolean> = plain("boolean");

/** Any stored or caller-supplied string. It always passes the guard. */
export const text: Shape<string, string> = {
  schema: () => ({ type: "string" }),
  view: (value, viewer) => viewer.guard(value),
};

/** Text that was judged when it was stored. */
export const markedText: Shape<MarkedText, string> = {
  schema: () => ({ type: "string" }),
  view: (value, viewer) => viewer.guard(value.text, value.spans),
};

export const sentence: Shape<Sentence, string> = {
  schema: () => ({ type: "string" }),
  view: (value, viewer) => value.render(viewer.guard, viewer.writeMoney),
};

export const money: Shape<Money, { amount: string; currency: string }> = {
  schema: () => ({
    type: "object",
    properties: { amount: { type: "string" }, currency: { type: "string" } },
    required: ["amount", "currency"],
  }),
  view: (value) => ({ amount: formatAmount(value), currency: value.currency }),
};

export function nullable<Value, Shown>(shape: Shape<Value, Shown>): Shape<Value | null, Shown | null> {
  return {
    schema(role) {
      const schema = shape.schema(role);
      return { ...schema, type: [schema.type ?? [], "null"].flat() };
    },
    view: (value, viewer) => (value === null ? null : shape.view(value, viewer)),
  };
}

export function list<Value, Shown>(item: Shape<Value, Shown>): Shape<readonly Value[], Shown[]> {
  return {
    schema: (role) => ({ type: "array", items: item.schema(role) }),
    view: (values, viewer) => values.map((value) => item.view(value, viewer)),
  };
}

/** Its schema allows extra properties: clients cache schemas, and a later release may add a field. */
export function record<F extends Fields>(fields: F): Shape<ValuesOf<F>, ViewOf<F>> {
  const entries = Object.entries(fields);
  const seenBy = (role: Role): typeof entries => entries.filter(([, field]) => field.roles.includes(role));
  return {
    schema(role) {
      const properties = seenBy(role).map(([name, { shape, description }]) => [
        name,
        { ...shape.schema(role), ...(description && { description }) },
      ]);
      const required = seenBy(role).map(([name]) => name);
      return { type: "object", properties: Object.fromEntries(properties), required };
    },
    view(values, viewer) {
      const shown: Record<string, unknown> = {};
      for (const [name, { shape, roles }] of entries) {
        if (roles.includes(viewer.role)) shown[name] = shape.view(values[name] as never, viewer);
      }
      return shown as ViewOf<F>;
    },
  };
}

type Audience = <Value, Shown>(shape: Shape<Value, Shown>, description?: string) => Field<Value, Shown>;

/** There is no default audience: every field names its own. */
export function only(...roles: Role[]): Audience {
  return (shape, description) => ({ roles, shape, description });
}

export const everyone: Audience = only(...TOOL_ROLES);
export const desk: Audience = only("front_desk", "manager");
export const staff: Audience = only(...TOOL_ROLES.filter((role) => role !== "guest"));
