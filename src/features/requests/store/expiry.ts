import { and, eq, inArray } from "drizzle-orm";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import { requests } from "../schema.ts";
import { WAITING_STATUSES } from "../statuses.ts";
import { serverTransition } from "../transitions.ts";
import { isOverdue, seekRequests } from "./conditions.ts";
import type { HotelRequest } from "./requests.ts";

export function overdueRequests(
  { db, groupId }: GroupDatabase,
  now: string,
  most: number,
): Promise<HotelRequest[]> {
  return db
    .select()
    .from(requests)
    .where(
      and(
        eq(requests.groupId, groupId),
        seekRequests(groupId, inArray(requests.status, WAITING_STATUSES)),
        isOverdue(now),
      ),
    )
    .limit(most);
}

/** Goes through only if nobody has decided the request since it was read. */
export function expireRequest({ db, groupId }: GroupDatabase, request: HotelRequest, now: string): Change[] {
  const where = and(eq(requests.groupId, groupId), eq(requests.requestId, request.requestId), isOverdue(now));
  const expired = { status: serverTransition("expire").to, closedAt: request.expiresAt };
  return [write(db.update(requests).set(expired).where(where)), ONE_ROW_CHANGED];
}
