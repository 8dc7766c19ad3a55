// What every PMS connector gives and takes. Amounts are in minor units of the hotel's currency, with tax.

/** One make of PMS. */
export interface PmsSystem {
  readonly id: string;
  readonly name: string;
  /** The keys of its credentials, each with the label that a form gives it. */
  readonly credentials: Readonly<Record<string, string>>;
  readonly settings: Readonly<Record<string, PmsSetting>>;
  /** null where each customer has an address of their own. */
  readonly defaultBaseUrl: string | null;
  open(config: PmsConfig): Pms;
}

export interface PmsSetting {
  readonly label: string;
  /** Posting cannot be turned on without it. */
  readonly isNeededToPost?: true;
}

export interface PmsConfig {
  readonly hotelCode: string;
  readonly credentials: Readonly<Record<string, string>>;
  readonly settings: Readonly<Record<string, string>>;
  readonly baseUrl: string;
  /** null is the vendor's usual one. */
  readonly tokenUrl: string | null;
  /** Ours, which dates and amounts are read in. */
  readonly timeZone: string;
  readonly currency: string;
}

/** One hotel in its PMS. Every method throws a `PmsFailure`, and none waits or tries again by itself. */
export interface Pms {
  hotel(): Promise<PmsHotel>;
  /**
   * One step of a few requests. From no position it loads the stays of `window`, and after that what has changed, with overlap.
   * The same position may be given twice.
   */
  readStays(position: string | null, window: StayWindow): Promise<StayPage>;
  /** null if the PMS no longer has it. */
  readStay(sourceId: string): Promise<PmsStay | null>;
  /** Every line of each stay's folios, by the stay's `sourceId`. It is given at most `MAX_FOLIOS_AT_ONCE`. */
  readFolios(sourceIds: readonly string[]): Promise<ReadonlyMap<string, readonly FolioLine[]>>;
  /** The stays whose folios may have changed since then, in one request if there are none. null if the PMS will not say. */
  changedFolios?(since: string): Promise<readonly string[] | null>;
  /** Sends it once. Only reading the folio shows whether it is there. */
  post(sourceId: string, posting: PmsPosting): Promise<void>;
  /** Only where it cannot overwrite what staff wrote. A note whose text already names `id` is not added again. */
  addNote?(sourceId: string, note: { readonly id: string; readonly text: string }): Promise<void>;
}

export const MAX_FOLIOS_AT_ONCE = 20;

export interface PmsHotel {
  readonly name: string;
  readonly timeZone: string;
  readonly currency: string;
}

/** Stays that leave on or after `from`, and arrive on or before `to`. It moves on with the hotel's date. */
export interface StayWindow {
  readonly from: string;
  readonly today: string;
  readonly to: string;
}

export interface StayPage {
  readonly stays: readonly PmsStay[];
  /** The ids of rows that could not be read, or "?" for one without. They hold up no other. */
  readonly unreadable: readonly string[];
  readonly position: string;
  /** False once all that the PMS had has been given. */
  readonly hasMore: boolean;
  /** Where a poll reads only some of the stays: the moment since which every one has been read. */
  readonly asOf?: string;
}

/** A field that is left out is not known from this reading, and keeps what is stored. */
export interface PmsStay {
  /** What the PMS's API calls it. */
  readonly sourceId: string;
  /** An instant in UTC, as `toISOString` writes it. */
  readonly modifiedAt: string;
  /** The number that the hotel's staff see. */
  readonly bookingId: string;
  readonly guestName: string;
  readonly checkIn: string;
  readonly checkOut: string;
  readonly status: "pending" | "confirmed" | "in_house" | "checked_out" | "cancelled" | "no_show";
  readonly guestEmail?: string | null;
  readonly phone?: string | null;
  readonly roomType?: string | null;
  readonly room?: string | null;
  readonly adults?: number | null;
  readonly children?: number | null;
  /** For one night. */
  readonly rateMinor?: number | null;
  readonly totalMinor?: number | null;
  /** A booking site's number. */
  readonly reference?: string | null;
  readonly notes?: string | null;
  readonly ratePlan?: string | null;
  /** "HH:MM" */
  readonly arrivalTime?: string | null;
  readonly isVip?: boolean | null;
  /** What the guest still owes. */
  readonly balanceMinor?: number | null;
}

export interface FolioLine {
  /** Unique within the hotel, and at most 64 characters. */
  readonly id: string;
  /** The business date. */
  readonly date: string;
  /** A charge is positive. A payment or a credit is negative. */
  readonly amountMinor: number;
  readonly type: "charge" | "payment" | "credit";
  readonly code: string | null;
  readonly description: string | null;
  /** The id of our own posting stands here or in the description. */
  readonly reference: string | null;
  readonly checkNumber?: string | null;
}

export interface PmsPosting {
  /** Our request's id. It is the idempotency key where the PMS takes one, and can be read back from the line. */
  readonly id: string;
  /** Changes when staff send it again after a refusal, since a PMS may remember the refusal under the key. */
  readonly attempt: string;
  /** A charge is positive and a credit negative. */
  readonly amountMinor: number;
  /** It already names `id`. */
  readonly text: string;
}
