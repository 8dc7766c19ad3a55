import { notFound } from "../../kernel/refusal.ts";
import { allOf, type Feature } from "../feature.ts";
import { outlineOf } from "../store/table.ts";
import type { Kind } from "./kind.ts";

/** A column `x` is kept in the table's `x`, `x_minor` or `x_id`. A row's currency is kept with its hotel. */
export function defineKind(kind: Omit<Kind, "key" | "stored">): Kind {
  const { columns, key } = outlineOf(kind.table);
  const stored = Object.keys({ ...kind.columns, ...kind.derived }).flatMap((name) => {
    const column = columns.find((own) => [name, `${name}_minor`, `${name}_id`].includes(own.name));
    if (column === undefined && name !== "currency") throw new Error(`${kind.name} cannot store ${name}.`);
    return column ? [[name, column] as const] : [];
  });
  const names = key.flatMap((part) => stored.find(([, column]) => column === part)?.[0] ?? []);
  return { ...kind, key: names, stored: Object.fromEntries(stored) };
}

/** Each feature's kinds under every feature's rules, in the order in which an empty group takes them. */
function importKindsOf(features: readonly Feature[]): Kind[] {
  return allOf(features, "importKinds").map((kind) => {
    const rules = [...allOf(features, "importRules").filter((rule) => rule.kind === kind), kind];
    const identify = rules.find((rule) => rule.identify)?.identify;
    return {
      ...kind,
      ...(identify && { identify: (rows, database, tally) => identify(rows, database, tally, features) }),
      facts: Object.assign({}, ...rules.map(({ facts }) => facts)),
      admit: (before, record) => rules.reduce((rest, rule) => rule.admit?.(before, rest) ?? rest, record),
      checkChange: (before, after) => rules.map((rule) => rule.checkChange?.(before, after)).find(Boolean),
      requires: (groupId, amendments) => rules.flatMap((rule) => rule.requires?.(groupId, amendments) ?? []),
      dependents: allOf(rules, "dependents"),
      idInFile: rules.find((rule) => rule.idInFile)?.idInFile,
      keptElsewhere: (groupId) => rules.map((rule) => rule.keptElsewhere?.(groupId)).find(Boolean),
    };
  });
}

export function kindNamed(features: readonly Feature[], name: string): Kind {
  const kinds = importKindsOf(features);
  const kind = kinds.find((known) => known.name === name);
  if (kind !== undefined) return kind;
  throw notFound`There is no such kind of data. Choose from: ${kinds.map((known) => known.name).join(", ")}.`;
}
