import { and, eq, inArray, isNotNull } from "drizzle-orm";
import type { Change, GroupDatabase } from "../engine/store/database.ts";
import { retries } from "../engine/store/schema.ts";
import { write } from "../engine/store/sql.ts";
import { acceptances, FEED_TABLES, posPayments } from "../features/finance/schema.ts";
import { requests } from "../features/requests/schema.ts";

/** Removes a hotel's finance feeds, proposals and accepted exceptions. The audit log keeps its records of them. */
export function clearFinance({ db, groupId }: GroupDatabase, propertyId: string): Change[] {
  const isProposal = and(
    eq(requests.groupId, groupId),
    eq(requests.propertyId, propertyId),
    isNotNull(requests.subject),
  );
  const proposalIds = db.select({ id: requests.requestId }).from(requests).where(isProposal);
  return [
    write(db.delete(retries).where(and(eq(retries.groupId, groupId), inArray(retries.ref, proposalIds)))),
    write(db.delete(requests).where(isProposal)),
    ...[...FEED_TABLES, acceptances].map((table) =>
      write(db.delete(table).where(and(eq(table.groupId, groupId), eq(table.propertyId, propertyId)))),
    ),
  ];
}

/** When each POS check of this number closed, on the hotel's clock. */
export async function closingsOfCheck(
  { db, groupId }: GroupDatabase,
  propertyId: string,
  checkNumber: string,
): Promise<string[]> {
  const isTheCheck = and(
    eq(posPayments.groupId, groupId),
    eq(posPayments.propertyId, propertyId),
    eq(posPayments.checkNumber, checkNumber),
  );
  const rows = await db.select({ closedAt: posPayments.closedAt }).from(posPayments).where(isTheCheck);
  return rows.map(({ closedAt }) => closedAt);
}
