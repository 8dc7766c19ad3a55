// An operation's scope is the whole group, so a manager is held to their own hotels here.
import { z } from "zod";
import { ADMINS, type OperationContext } from "../../../engine/pipeline/operation.ts";
import { denied, notFound } from "../../../kernel/refusal.ts";
import { say } from "../../../kernel/sentence.ts";
import { listHotels, Properties, type Property } from "../../hotels/index.ts";
import { hotelOf, mayChange } from "../rules.ts";
import { Policies, type PolicyVersion } from "../store/documents.ts";
import type { Library } from "../tools/library.ts";

export const EDITORS = {
  who: [...ADMINS, "manager"],
  whyNot: say`Only an admin or a manager may do that.`,
} as const;

export const policyId = z.string().max(40).toUpperCase();

export async function ownHotels({ scope, caller }: OperationContext): Promise<Property[]> {
  return (await new Properties(scope).all()).filter(({ propertyId }) => mayChange(caller, propertyId));
}

/** Someone else's hotel gets the same answer as one that does not exist. */
export async function ownHotel(propertyId: string, context: OperationContext): Promise<Property> {
  const hotels = await ownHotels(context);
  const hotel = hotels.find((own) => own.propertyId === propertyId);
  if (hotel === undefined) throw notFound`No such hotel. Use one of: ${listHotels(hotels, 30)}.`;
  context.note({ property: hotel.propertyId });
  return hotel;
}

/** The current version, and then the earlier ones. */
export async function findVersions(
  id: string,
  { scope, caller, note }: OperationContext,
): Promise<[PolicyVersion, ...PolicyVersion[]]> {
  const [current, ...earlier] = await new Policies(scope).versionsOf(id);
  const property = current ? hotelOf(current) : null;
  if (current === undefined || (property !== null && !mayChange(caller, property)))
    throw notFound`No uploaded document has that id. A file of the policy folder is changed in that folder.`;
  note({ target: current.policyId, ...(property && { property }) });
  return [current, ...earlier];
}

export function requireChangeable(propertyId: string | null, { caller }: OperationContext): void {
  if (!mayChange(caller, propertyId))
    throw denied`Only an admin, or a manager of every hotel, may change a document of the whole group.`;
}

/** As a guest has it. */
export function libraryOf({ services, group, scope, now }: OperationContext): Library {
  const { groupId } = group;
  const asset: Library["asset"] = (folder) => services.asset(`${folder}/${groupId}.json`);
  return { caller: { groupId, role: "guest" }, scope, now, asset };
}
