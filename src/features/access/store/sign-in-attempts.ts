import { and, eq, lte, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import { signInFailures, spentChallenges } from "../sign-in/schema.ts";

/** What attempts to sign in leave behind: spent challenges, and a count of failures. */
export class SignInAttempts extends GroupStore {
  async isSpent(challenge: string): Promise<boolean> {
    const { db, groupId } = this.database;
    const where = and(eq(spentChallenges.groupId, groupId), eq(spentChallenges.challenge, challenge));
    return (await db.select().from(spentChallenges).where(where).get()) !== undefined;
  }

  /** Goes through once for each challenge. */
  spend(challenge: string, expiresAt: string, now: string): Change[] {
    const { db, groupId } = this.database;
    const expired = and(eq(spentChallenges.groupId, groupId), lte(spentChallenges.expiresAt, now));
    return [
      write(db.insert(spentChallenges).values({ groupId, challenge, expiresAt }).onConflictDoNothing()),
      ONE_ROW_CHANGED,
      write(db.delete(spentChallenges).where(expired)),
    ];
  }

  async failuresIn(hour: string): Promise<number> {
    const { db, groupId } = this.database;
    const row = await db.select().from(signInFailures).where(eq(signInFailures.groupId, groupId)).get();
    return row?.hour === hour ? row.count : 0;
  }

  /** Goes through only while the hour has had fewer than `most`. */
  countFailure(hour: string, most: number): Change[] {
    const { db, groupId } = this.database;
    const soFar = sql`iif(${signInFailures.hour} = ${hour}, ${signInFailures.count}, 0)`;
    const upsert = db
      .insert(signInFailures)
      .values({ groupId, hour, count: 1 })
      .onConflictDoUpdate({
        target: signInFailures.groupId,
        set: { hour, count: sql`${soFar} + 1` },
        setWhere: sql`${soFar} < ${most}`,
      });
    return [write(upsert), ONE_ROW_CHANGED];
  }
}
