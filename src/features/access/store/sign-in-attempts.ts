import { eq, lte, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { insertNew, ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import { signInFailures, spentChallenges } from "../sign-in/schema.ts";

/** What attempts to sign in leave behind: spent challenges, and a count of failures. */
export class SignInAttempts extends GroupStore {
  async isSpent(challenge: string): Promise<boolean> {
    const where = this.own(spentChallenges, eq(spentChallenges.challenge, challenge));
    return (await this.db.select().from(spentChallenges).where(where).get()) !== undefined;
  }

  /** Goes through once for each challenge. */
  spend(challenge: string, expiresAt: string, now: string): Change[] {
    const expired = this.own(spentChallenges, lte(spentChallenges.expiresAt, now));
    return [
      ...insertNew(this.database, spentChallenges, { groupId: this.groupId, challenge, expiresAt }),
      write(this.db.delete(spentChallenges).where(expired)),
    ];
  }

  async failuresIn(hour: string): Promise<number> {
    const row = await this.db.select().from(signInFailures).where(this.own(signInFailures)).get();
    return row?.hour === hour ? row.count : 0;
  }

  /** Goes through only while the hour has had fewer than `most`. */
  countFailure(hour: string, most: number): Change[] {
    const soFar = sql`iif(${signInFailures.hour} = ${hour}, ${signInFailures.count}, 0)`;
    const upsert = this.db
      .insert(signInFailures)
      .values({ groupId: this.groupId, hour, count: 1 })
      .onConflictDoUpdate({
        target: signInFailures.groupId,
        set: { hour, count: sql`${soFar} + 1` },
        setWhere: sql`${soFar} < ${most}`,
      });
    return [write(upsert), ONE_ROW_CHANGED];
  }
}
