import { desc, eq, type SQL, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { insertNew, isAmong, ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import { unavailable } from "../../../kernel/refusal.ts";
import type { Property } from "../../hotels/index.ts";
import { EVERY_HOTEL, policyTexts, policyVersions } from "../schema.ts";

export type PolicyVersion = typeof policyVersions.$inferSelect;

/** Whole characters, so that no part ends in half of one. */
const PART = /.{1,4000}/gsu;
/** They travel as one JSON value, which stays under D1's 2 MB even if every character is escaped. */
const PARTS_PER_STATEMENT = 64;

/** Written out, for SQLite to use the partial index. */
const IS_CURRENT = sql`${policyVersions.isCurrent} = 1`;

/** The documents that were uploaded. */
export class Policies extends ScopedStore {
  /** The current versions at these hotels, and those of the whole group. */
  current(hotels: readonly Property[]): Promise<PolicyVersion[]> {
    const places = [EVERY_HOTEL, ...hotels.map(({ propertyId }) => propertyId)];
    return this.db
      .select()
      .from(policyVersions)
      .where(this.own(policyVersions, IS_CURRENT, isAmong(policyVersions.propertyId, places)))
      .orderBy(policyVersions.propertyId, policyVersions.name);
  }

  async groupHasAny(): Promise<boolean> {
    const first = await this.db
      .select({ policyId: policyVersions.policyId })
      .from(policyVersions)
      .where(this.own(policyVersions))
      .orderBy(policyVersions.policyId)
      .limit(1);
    return first.length > 0;
  }

  /** Newest first, and so the current one first. */
  versionsOf(policyId: string): Promise<PolicyVersion[]> {
    return this.db
      .select()
      .from(policyVersions)
      .where(this.own(policyVersions, eq(policyVersions.policyId, policyId)))
      .orderBy(desc(policyVersions.version));
  }

  /** Refused if it is not all there, as when the document was removed a moment ago. */
  async textOf({ policyId, version, bytes }: PolicyVersion): Promise<string> {
    const parts = await this.db
      .select({ text: policyTexts.text })
      .from(policyTexts)
      .where(this.own(policyTexts, eq(policyTexts.policyId, policyId), eq(policyTexts.version, version)))
      .orderBy(policyTexts.part);
    const text = parts.map((part) => part.text).join("");
    if (Buffer.byteLength(text) === bytes) return text;
    throw unavailable`A policy document could not be read whole. Try again, and do not guess.`;
  }

  add(added: PolicyVersion, text: string, replaced: PolicyVersion | undefined): Change[] {
    const retire = (earlier: PolicyVersion): Change[] => [
      write(this.db.update(policyVersions).set({ isCurrent: false }).where(this.#isStill(earlier))),
      ONE_ROW_CHANGED,
    ];
    return [
      ...(replaced ? retire(replaced) : []),
      ...insertNew(this.database, policyVersions, added),
      ...this.#writeText(added, text),
    ];
  }

  staysWithin(propertyId: string, most: { documents: number; passages: number; bytes: number }): Change {
    const here = this.own(policyVersions, IS_CURRENT, eq(policyVersions.propertyId, propertyId));
    const { passages, bytes } = policyVersions;
    return precondition(
      sql`SELECT count(*) <= ${most.documents} AND total(${passages}) <= ${most.passages} AND total(${bytes}) <= ${most.bytes} FROM ${policyVersions} WHERE ${here}`,
    );
  }

  /** With all of its versions. */
  remove(current: PolicyVersion): Change[] {
    return [
      precondition(sql`EXISTS (SELECT 1 FROM ${policyVersions} WHERE ${this.#isStill(current)})`),
      ...[policyVersions, policyTexts].map((table) =>
        write(this.db.delete(table).where(this.own(table, eq(table.policyId, current.policyId)))),
      ),
    ];
  }

  #isStill({ policyId, version }: PolicyVersion): SQL {
    const isThis = [eq(policyVersions.policyId, policyId), eq(policyVersions.version, version)];
    return this.own(policyVersions, ...isThis, IS_CURRENT);
  }

  #writeText({ policyId, version }: PolicyVersion, text: string): Change[] {
    const parts = text.match(PART) ?? [];
    const changes: Change[] = [];
    for (let first = 0; first < parts.length; first += PARTS_PER_STATEMENT) {
      const some = JSON.stringify(parts.slice(first, first + PARTS_PER_STATEMENT));
      const rows = sql`SELECT ${this.groupId}, ${policyId}, ${version}, ${first} + key, value FROM json_each(${some})`;
      changes.push(write(this.db.insert(policyTexts).select(rows)));
    }
    return changes;
  }
}
