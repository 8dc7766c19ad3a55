import { sql } from "drizzle-orm";
import type { ImportRule, Kind } from "../../../engine/importing/kind.ts";
import { isAmong } from "../../../engine/store/sql.ts";
import { requests } from "../../requests/schema.ts";

/** A fix rests on what a feed lacks as much as on what it holds, so any at the hotel counts, unless it was turned down. */
export function fixesRestOn(kinds: readonly Kind[], fixes: readonly string[]): ImportRule[] {
  return kinds.map((kind) => ({
    kind,
    dependents: [
      {
        reason: "a fix has been proposed or approved since, which may rest on it",
        on: ["added", "changed"],
        holds: (
          since,
        ) => sql`EXISTS (SELECT 1 FROM ${requests} WHERE ${requests.groupId} = ${kind.table.groupId}
          AND ${requests.propertyId} = ${kind.stored.property ?? requests.propertyId} AND ${requests.subject} IS NOT NULL
          AND ${isAmong(sql`${requests.fix} ->> 'kind'`, fixes)}
          AND ${requests.status} NOT IN ('rejected', 'withdrawn', 'expired', 'cancelled')
          AND (${requests.askedAt} >= ${since} OR ${requests.grantedAt} >= ${since}))`,
      },
    ],
  }));
}
