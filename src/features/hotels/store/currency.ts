import { type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { ImportRule } from "../../../engine/importing/kind.ts";
import { isAmong } from "../../../engine/store/sql.ts";
import type { GroupTable } from "../../../engine/store/table.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { propertiesKind } from "../import-kind.ts";
import { properties } from "../schema.ts";

type HotelTable = GroupTable & { readonly propertyId: SQLiteColumn };

/** For tables whose amounts are in their hotel's currency, which a row in any of them therefore fixes. */
export function fixesCurrency(what: string, tables: readonly HotelTable[]): ImportRule {
  const hasRows = (groupId: SQLiteColumn | string, isHotel: (propertyId: SQLiteColumn) => SQL): SQL => {
    const found = tables.map(
      (table) =>
        sql`EXISTS (SELECT 1 FROM ${table} WHERE ${table.groupId} = ${groupId} AND ${isHotel(table.propertyId)})`,
    );
    return sql`(${sql.join(found, sql` OR `)})`;
  };
  return {
    kind: propertiesKind,
    facts: {
      [`has ${what}`]: hasRows(properties.groupId, (hotel) => sql`${hotel} = ${properties.propertyId}`),
    },
    checkChange(before, after) {
      if (before.currency === after.currency || !before[`has ${what}`]) return undefined;
      throw invalid`currency: a hotel with ${what} cannot change its currency, ${String(before.currency)}`;
    },
    requires(groupId, amendments) {
      const hotels = amendments
        .filter(({ changed }) => "currency" in changed)
        .map(({ before }) => String(before.property));
      return [sql`NOT ${hasRows(groupId, (hotel) => isAmong(hotel, hotels))}`];
    },
  };
}
