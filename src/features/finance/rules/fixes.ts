// What a finance proposal asks for, exactly. It is stored with its request, and holds nothing about a guest.

export interface FolioChargeFix {
  readonly kind: "folio_charge";
  /** The check's business date. */
  readonly date: string;
  readonly outlet: string;
  readonly checkNumber: string;
  readonly closedAt: string;
  readonly room: string;
  /** These three add up to the request's amount. */
  readonly netMinor: number;
  readonly taxMinor: number;
  readonly tipMinor: number;
}

export interface JournalLine {
  readonly account: string;
  readonly accountName: string;
  /** A debit is positive and a credit negative. */
  readonly amountMinor: number;
}

export interface JournalFix {
  readonly kind: "journal";
  readonly date: string;
  readonly lines: readonly JournalLine[];
  /** The bank line that it explains. */
  readonly bankLineId: string | null;
}

export interface InvoiceHoldFix {
  readonly kind: "invoice_hold";
  /** The invoice's date. */
  readonly date: string;
  readonly supplier: string;
  readonly invoiceNumber: string;
  readonly copy: number;
}

export type Fix = FolioChargeFix | JournalFix | InvoiceHoldFix;
