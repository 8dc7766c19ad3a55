import { and, eq, gt, max, type SQL, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import { changeProperty } from "../../hotels/index.ts";
import { checkouts, paymentAccounts } from "../schema.ts";

export type PaymentAccount = typeof paymentAccounts.$inferSelect;

export class PaymentAccounts extends GroupStore {
  all(): Promise<PaymentAccount[]> {
    return this.db
      .select()
      .from(paymentAccounts)
      .where(this.own(paymentAccounts))
      .orderBy(paymentAccounts.propertyId);
  }

  find(propertyId: string): Promise<PaymentAccount | undefined> {
    return this.db.select().from(paymentAccounts).where(this.#at(propertyId)).get();
  }

  save(account: PaymentAccount): Change[] {
    const target = [paymentAccounts.groupId, paymentAccounts.propertyId];
    return [
      write(this.db.insert(paymentAccounts).values(account).onConflictDoUpdate({ target, set: account })),
      changeProperty(this.database, account.propertyId, { paysByLink: true }),
    ];
  }

  remove(propertyId: string): Change[] {
    return [
      write(this.db.delete(paymentAccounts).where(this.#at(propertyId))),
      ONE_ROW_CHANGED,
      changeProperty(this.database, propertyId, { paysByLink: false }),
    ];
  }

  /** When the last checkout that a guest could still pay ends, if there is any. */
  async payingUntil(propertyId: string, now: string): Promise<string | undefined> {
    const last = await this.db
      .select({ expiresAt: max(checkouts.expiresAt) })
      .from(checkouts)
      .where(this.#payable(propertyId, now))
      .get();
    return last?.expiresAt ?? undefined;
  }

  nobodyPaying(propertyId: string, now: string): Change {
    return precondition(sql`NOT EXISTS (SELECT 1 FROM ${checkouts} WHERE ${this.#payable(propertyId, now)})`);
  }

  #payable(propertyId: string, now: string): SQL {
    return this.own(
      checkouts,
      and(
        eq(checkouts.propertyId, propertyId),
        sql`${checkouts.status} = 'open'`,
        gt(checkouts.expiresAt, now),
      ),
    );
  }

  #at(propertyId: string): SQL {
    return this.own(paymentAccounts, eq(paymentAccounts.propertyId, propertyId));
  }
}
