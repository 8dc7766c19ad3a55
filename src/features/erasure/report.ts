/** What an erasure did, or would do. Ids and counts only. */
export interface ErasureReport {
  readonly dry_run: boolean;
  /** "PROPERTY/ID" of each. */
  readonly bookings: readonly string[];
  /** How many rows were the guest's own, by table. */
  readonly rows: Readonly<Record<string, number>>;
  /** How many texts of others named the guest. */
  readonly mentions: number;
  readonly kept_staff_identity: boolean;
  /** Bookings under the same email that erasing one booking left, and with them the guest's account. */
  readonly other_bookings: number;
}
