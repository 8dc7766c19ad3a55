import { and, eq, isNull } from "drizzle-orm";
import type { GroupDatabase } from "../engine/store/database.ts";
import { grants, people } from "./schema/access.ts";

/** Needs no precondition: a demotion raises the access version, which makes every plan before it stale. */
export async function managesHotel(
  { db, groupId }: GroupDatabase,
  personId: string,
  propertyId: string,
): Promise<boolean> {
  const grant = await db
    .select({ properties: grants.properties })
    .from(grants)
    .innerJoin(
      people,
      and(eq(people.groupId, groupId), eq(people.personId, personId), isNull(people.disabledAt)),
    )
    .where(and(eq(grants.groupId, groupId), eq(grants.personId, personId), eq(grants.role, "manager")))
    .get();
  return grant !== undefined && (grant.properties?.includes(propertyId) ?? true);
}
