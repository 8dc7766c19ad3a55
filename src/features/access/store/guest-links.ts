import { and, eq, gt, inArray, isNull, type SQL, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { precondition, write } from "../../../engine/store/sql.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { guestLinks } from "../schema.ts";

export type GuestLink = typeof guestLinks.$inferSelect;

export function isLiveLink(now: string): SQL | undefined {
  return and(isNull(guestLinks.endedAt), gt(guestLinks.expiresAt, now));
}

/** A group's guest links. Find the stay among the caller's bookings first: that is what scopes these. */
export class GuestLinks extends ScopedStore {
  readonly #live = this.own(guestLinks, isLiveLink(this.now));

  liveFor(stay: BookingRef): Promise<GuestLink[]> {
    return this.db.select().from(guestLinks).where(this.#liveFor(stay));
  }

  findLive(linkId: string): Promise<GuestLink | undefined> {
    return this.db.select().from(guestLinks).where(this.#isLive(linkId)).get();
  }

  add(link: Omit<GuestLink, "groupId" | "createdAt" | "endedAt">): Change {
    return write(this.db.insert(guestLinks).values({ ...link, groupId: this.groupId, createdAt: this.now }));
  }

  endAllFor(stay: BookingRef): Change {
    return write(this.db.update(guestLinks).set({ endedAt: this.now }).where(this.#liveFor(stay)));
  }

  stillLive(linkId: string): Change {
    return precondition(sql`EXISTS (SELECT 1 FROM ${guestLinks} WHERE ${this.#isLive(linkId)})`);
  }

  #isLive(linkId: string): SQL | undefined {
    return and(this.#live, eq(guestLinks.linkId, linkId));
  }

  #liveFor({ propertyId, bookingId }: BookingRef): SQL | undefined {
    // Asked only for ids, SQLite seeks the index. Otherwise it reads all of the group's links.
    const ofStay = this.db
      .select({ linkId: guestLinks.linkId })
      .from(guestLinks)
      .where(
        this.own(guestLinks, eq(guestLinks.bookingId, bookingId), eq(guestLinks.propertyId, propertyId)),
      );
    return and(this.#live, inArray(guestLinks.linkId, ofStay));
  }
}
