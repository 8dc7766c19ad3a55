// The lookups by which a secret or a token leads to its group.

import { and, eq, type SQL } from "drizzle-orm";
import type { Directory, HotelGroup } from "../../../engine/store/directory.ts";
import { hotelGroups } from "../../../engine/store/schema.ts";
import { properties } from "../../hotels/schema.ts";
import { credentials, grants, guestLinks, people } from "../schema.ts";
import type { Credential } from "./credentials.ts";
import { type GuestLink, isLiveLink } from "./guest-links.ts";
import type { Grant, Person } from "./people.ts";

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

export function standingBySecret(directory: Directory, secretHash: string): Promise<Standing | undefined> {
  return readStanding(directory, eq(credentials.secretHash, secretHash));
}

export function standingOfCredential(
  directory: Directory,
  groupId: string,
  credentialId: string,
): Promise<Standing | undefined> {
  return readStanding(
    directory,
    and(eq(credentials.groupId, groupId), eq(credentials.credentialId, credentialId)),
  );
}

export function liveGuestLink(
  { db }: Directory,
  secretHash: string,
  now: string,
): Promise<LinkedStay | undefined> {
  const { groupId, propertyId } = guestLinks;
  return db
    .select({ link: guestLinks, group: hotelGroups, hotelName: properties.name })
    .from(guestLinks)
    .innerJoin(hotelGroups, eq(hotelGroups.groupId, groupId))
    .innerJoin(properties, and(eq(properties.groupId, groupId), eq(properties.propertyId, propertyId)))
    .where(and(eq(guestLinks.secretHash, secretHash), isLiveLink(now)))
    .get();
}

function readStanding({ db }: Directory, which: SQL | undefined): Promise<Standing | undefined> {
  const { groupId, personId, role } = credentials;
  return db
    .select({ credential: credentials, person: people, grant: grants, group: hotelGroups })
    .from(credentials)
    .innerJoin(hotelGroups, eq(hotelGroups.groupId, groupId))
    .innerJoin(people, and(eq(people.groupId, groupId), eq(people.personId, personId)))
    .leftJoin(grants, and(eq(grants.groupId, groupId), eq(grants.personId, personId), eq(grants.role, role)))
    .where(which)
    .get();
}
