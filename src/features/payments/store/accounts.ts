import { eq, type SQL } from "drizzle-orm";
import { GroupStore } from "../../../engine/store/scope.ts";
import { paymentAccounts } from "../schema.ts";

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

  #at(propertyId: string): SQL {
    return this.own(paymentAccounts, eq(paymentAccounts.propertyId, propertyId));
  }
}
