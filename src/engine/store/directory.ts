// The few questions that are asked before a group is known.
import { and, eq, type SQL } from "drizzle-orm";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import { credentials, grants, guestLinks, people } from "../../features/access/schema.ts";
import type { Credential } from "../../features/access/store/credentials.ts";
import { type GuestLink, isLiveLink } from "../../features/access/store/guest-links.ts";
import type { Grant, Person } from "../../features/access/store/people.ts";
import { properties } from "../../features/hotels/schema.ts";
import { hotelGroups } from "./schema.ts";

export type HotelGroup = typeof hotelGroups.$inferSelect;

/** A credential with all that decides what it may do, read in one snapshot. */
export interface Standing {
  readonly credential: Credential;
  readonly person: Person;
  /** null once the person no longer holds the credential's role. */
  readonly grant: Grant | null;
  readonly group: HotelGroup;
}

export interface LinkedStay {
  readonly link: GuestLink;
  readonly group: HotelGroup;
  readonly hotelName: string;
}

export class Directory {
  readonly #db: DrizzleD1Database;

  constructor(d1: D1Database) {
    this.#db = drizzle(d1);
  }

  group(groupId: string): Promise<HotelGroup | undefined> {
    return this.#db.select().from(hotelGroups).where(eq(hotelGroups.groupId, groupId)).get();
  }

  groups(): Promise<HotelGroup[]> {
    return this.#db.select().from(hotelGroups).orderBy(hotelGroups.groupId);
  }

  standingBySecret(secretHash: string): Promise<Standing | undefined> {
    return this.#standing(eq(credentials.secretHash, secretHash));
  }

  standingOf(groupId: string, credentialId: string): Promise<Standing | undefined> {
    return this.#standing(and(eq(credentials.groupId, groupId), eq(credentials.credentialId, credentialId)));
  }

  liveGuestLink(secretHash: string, now: string): Promise<LinkedStay | undefined> {
    const { groupId, propertyId } = guestLinks;
    return this.#db
      .select({ link: guestLinks, group: hotelGroups, hotelName: properties.name })
      .from(guestLinks)
      .innerJoin(hotelGroups, eq(hotelGroups.groupId, groupId))
      .innerJoin(properties, and(eq(properties.groupId, groupId), eq(properties.propertyId, propertyId)))
      .where(and(eq(guestLinks.secretHash, secretHash), isLiveLink(now)))
      .get();
  }

  /** Throws unless D1 answers and has been migrated. */
  async ping(): Promise<void> {
    await this.#db.select({ groupId: hotelGroups.groupId }).from(hotelGroups).limit(1);
  }

  #standing(which: SQL | undefined): Promise<Standing | undefined> {
    const { groupId, personId, role } = credentials;
    return this.#db
      .select({ credential: credentials, person: people, grant: grants, group: hotelGroups })
      .from(credentials)
      .innerJoin(hotelGroups, eq(hotelGroups.groupId, groupId))
      .innerJoin(people, and(eq(people.groupId, groupId), eq(people.personId, personId)))
      .leftJoin(
        grants,
        and(eq(grants.groupId, groupId), eq(grants.personId, personId), eq(grants.role, role)),
      )
      .where(which)
      .get();
  }
}
