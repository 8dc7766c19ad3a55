// What the finance feeds hold for one hotel. Amounts are minor units of its currency; dates are its own.

export const POSTING_TYPES = ["charge", "payment", "credit"] as const;
export type PostingType = (typeof POSTING_TYPES)[number];

export const TENDERS = ["room", "card", "cash", "other"] as const;
export type Tender = (typeof TENDERS)[number];

export const SETTLEMENT_TYPES = ["sale", "refund", "chargeback", "fee", "payout"] as const;
export type SettlementType = (typeof SETTLEMENT_TYPES)[number];

export const ACCOUNT_TYPES = ["asset", "liability", "equity", "income", "expense"] as const;
export type AccountType = (typeof ACCOUNT_TYPES)[number];

/** Marks the accounts that a worked-out journal uses, whatever a group calls them. */
export const ACCOUNT_PURPOSES = ["card_clearing", "sales_refunds", "chargebacks", "card_fees"] as const;
export type AccountPurpose = (typeof ACCOUNT_PURPOSES)[number];

export interface RoomStats {
  readonly date: string;
  readonly roomsSold: number;
  readonly roomsAvailable: number | null;
  readonly roomRevenueMinor: number;
  readonly foodBeverageMinor: number | null;
}

/** One line on a folio. One check can post as several. */
export interface Posting {
  /** The business date. */
  readonly date: string;
  readonly postingId: string;
  /** A charge is positive; a payment or a credit is negative. */
  readonly amountMinor: number;
  /** null where the file does not say. */
  readonly type: PostingType | null;
  readonly code: string | null;
  readonly description: string | null;
  readonly room: string | null;
  readonly bookingId: string | null;
  /** Many exports have neither column, and name the outlet and the check in the reference. */
  readonly outlet: string | null;
  readonly checkNumber: string | null;
  readonly reference: string | null;
}

/** One payment of a POS check. A split check has several. */
export interface PosPayment {
  /** By the hotel's clock: "2026-03-14 23:47". The business date follows from the hotel's cut-off. */
  readonly closedAt: string;
  readonly outlet: string;
  readonly checkNumber: string;
  readonly tender: Tender;
  /** Tells apart two payments of one check in the same tender. From 1. */
  readonly part: number;
  /** With tax, without the tip. A refund is negative. */
  readonly amountMinor: number;
  readonly taxMinor: number | null;
  readonly tipMinor: number;
  readonly room: string | null;
  readonly voided: boolean;
}

/** One row of the card processor's report. */
export interface Settlement {
  /** An instant in UTC. */
  readonly occurredAt: string;
  readonly transactionId: string;
  readonly type: SettlementType;
  /** Money towards the hotel is positive, so a refund, a chargeback, a fee and a payout are negative. */
  readonly grossMinor: number;
  /** What the processor kept of it, as a positive amount. */
  readonly feeMinor: number;
  /** The payout that it belongs to. */
  readonly batch: string | null;
  readonly terminal: string | null;
}

export interface BankLine {
  readonly date: string;
  readonly lineId: string;
  /** Money in is positive. */
  readonly amountMinor: number;
  readonly description: string;
  readonly reference: string | null;
}

/** A whole bill, however many lines it has. */
export interface Invoice {
  readonly date: string;
  readonly supplier: string;
  readonly invoiceNumber: string;
  /** From 1. Tells apart a bill that was entered twice with the same date and number. */
  readonly copy: number;
  /** A credit note is negative, and a voided bill zero. */
  readonly totalMinor: number;
  readonly dueDate: string | null;
  readonly description: string | null;
}

export interface AdSpend {
  readonly date: string;
  readonly channel: string;
  readonly campaign: string;
  readonly costMinor: number;
}

export interface Budget {
  /** "2026-03" */
  readonly month: string;
  readonly channel: string;
  readonly amountMinor: number;
}

/** The chart of accounts is the group's, and holds for all its hotels. */
export interface Account {
  readonly code: string;
  readonly name: string;
  readonly type: AccountType;
  readonly purpose: AccountPurpose | null;
}
