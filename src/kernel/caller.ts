import type { CredentialRole, IMPORTER, Role } from "./roles.ts";

/** Which bookings a guest may see: those under an email, one stay, or none. */
export type GuestScope =
  { kind: "email"; email: string } | { kind: "stay"; stay: BookingRef } | { kind: "nobody" };

/** Who is acting and where. A tool learns only this, and whether its connection is read-only. */
export interface Actor {
  readonly groupId: string;
  readonly personId: string;
  readonly role: Role;
  /** null is every hotel of the group, later ones too. */
  readonly properties: readonly string[] | null;
  /** null for staff. */
  readonly guest: GuestScope | null;
}

/** An actor with the credential that proved them. Plain data, so that it can cross to a Durable Object. */
export interface CallerFacts extends Actor {
  readonly credentialId: string;
  readonly channel: "assistant" | "public" | "console";
  /** The keyed stand-in for the person in the audit log. */
  readonly subject: string;
  readonly toolsets: readonly string[];
  readonly readOnly: boolean;
  readonly callsPerMinute: number;
  /** Set for a public visitor: the calls a day that the group answers. */
  readonly dailyCaps?: { readonly allVisitors: number; readonly oneVisitor: number };
  readonly expiresAt: string | null;
  /** The group's secret for keyed hashes. */
  readonly hashKey: string;
  /** The group's access version when the credential was read. The ledger refuses an older one. */
  readonly accessVersion: number;
}

/** Whoever an audit record names as having acted: a caller, an import key, or one with no credential. */
export interface Principal
  extends Pick<CallerFacts, "groupId" | "subject" | "hashKey">,
    Partial<Pick<CallerFacts, "personId" | "properties" | "credentialId" | "accessVersion">> {
  readonly role: CredentialRole | "operator" | "system" | "staff" | "anonymous";
}

/** A key that can only import. It is no Caller, so no tool can be run with it. */
export interface ImportKey extends Required<Principal> {
  readonly role: typeof IMPORTER;
}

declare const authenticated: unique symbol;

/** Only the access feature makes one. */
export type Caller = CallerFacts & { readonly [authenticated]: true };

/** A booking's id is unique only within its hotel. */
export interface BookingRef {
  readonly propertyId: string;
  readonly bookingId: string;
}

/** A hotel's id holds no slash. Audit records and the marks of erased stays keep this spelling, so it cannot change. */
export function refOf({ propertyId, bookingId }: BookingRef): string {
  return `${propertyId}/${bookingId}`;
}
