import { eq } from "drizzle-orm";
import type { Account } from "../domain/finance/records.ts";
import type { GroupDatabase } from "../engine/store/database.ts";
import { accounts } from "./schema/finance.ts";

export function chartOfAccounts({ db, groupId }: GroupDatabase): Promise<Account[]> {
  return db.select().from(accounts).where(eq(accounts.groupId, groupId)).orderBy(accounts.code);
}
