import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { type Scope, ScopedStore } from "../../../engine/store/scope.ts";
import { insertNew, isAmong, ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import type { Property } from "../../hotels/index.ts";
import { acceptances } from "../schema.ts";

export type Acceptance = Omit<typeof acceptances.$inferSelect, "groupId">;

type Key = Pick<Acceptance, "exceptionId" | "acceptanceId">;

/** The accepted exceptions of a hotel that the caller has found. */
export class Acceptances extends ScopedStore {
  readonly #hotel: Property;

  constructor(scope: Scope, hotel: Property) {
    super(scope);
    this.#hotel = hotel;
  }

  /** Those that have not been taken back, oldest first. */
  async standingFor(exceptionIds: readonly string[]): Promise<Acceptance[]> {
    if (exceptionIds.length === 0) return [];
    const rows = await this.db.select().from(acceptances).where(this.#standing(exceptionIds));
    return rows.sort((a, b) => a.acceptedAt.localeCompare(b.acceptedAt));
  }

  find(key: Key): Promise<Acceptance | undefined> {
    return this.db.select().from(acceptances).where(this.#is(key)).get();
  }

  /** Goes through only while that amount of the exception is not accepted. */
  add(acceptance: Acceptance): Change[] {
    const { exceptionId, amountMinor } = acceptance;
    const isTheSame = and(this.#standing([exceptionId]), eq(acceptances.amountMinor, amountMinor));
    return [
      precondition(sql`NOT EXISTS (SELECT 1 FROM ${acceptances} WHERE ${isTheSame})`),
      ...insertNew(this.database, acceptances, { ...acceptance, groupId: this.groupId }),
    ];
  }

  takeBack(key: Key): Change[] {
    const stands = and(this.#is(key), isNull(acceptances.takenBackAt));
    return [write(this.db.update(acceptances).set({ takenBackAt: this.now }).where(stands)), ONE_ROW_CHANGED];
  }

  #standing(exceptionIds: readonly string[]): SQL {
    return this.#atHotel(isAmong(acceptances.exceptionId, exceptionIds), isNull(acceptances.takenBackAt));
  }

  #is({ exceptionId, acceptanceId }: Key): SQL {
    return this.#atHotel(
      eq(acceptances.exceptionId, exceptionId),
      eq(acceptances.acceptanceId, acceptanceId),
    );
  }

  #atHotel(...conditions: SQL[]): SQL {
    return this.own(acceptances, eq(acceptances.propertyId, this.#hotel.propertyId), ...conditions);
  }
}
