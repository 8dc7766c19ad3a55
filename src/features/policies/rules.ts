import type { Principal } from "../../kernel/caller.ts";
import { EVERY_HOTEL } from "./schema.ts";
import type { PolicyVersion } from "./store/documents.ts";

/** For one hotel, and again for the whole group. A search holds both in an isolate's memory. */
export const UPLOAD_ROOM = { documents: 100, passages: 10_000, bytes: 3 * 1024 * 1024 };

/** Null for a document of the whole group. */
export function hotelOf({ propertyId }: Pick<PolicyVersion, "propertyId">): string | null {
  return propertyId === EVERY_HOTEL ? null : propertyId;
}

/** A document of the whole group holds at hotels that a grant of some hotels does not reach. */
export function mayChange({ properties }: Pick<Principal, "properties">, propertyId: string | null): boolean {
  return !properties || (propertyId !== null && properties.includes(propertyId));
}
