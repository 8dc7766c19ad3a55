// The rows of the finance feeds, as the rules read them. schema.ts describes their fields.
import type {
  accounts,
  adSpend,
  bankLines,
  budgets,
  invoices,
  posPayments,
  postings,
  roomStats,
  settlements,
} from "../schema.ts";

type Row<Table extends { $inferSelect: object }> = Readonly<
  Omit<Table["$inferSelect"], "groupId" | "propertyId">
>;

export type RoomStats = Row<typeof roomStats>;
export type Posting = Row<typeof postings>;
export type PosPayment = Row<typeof posPayments>;
export type Settlement = Row<typeof settlements>;
export type BankLine = Row<typeof bankLines>;
export type Invoice = Row<typeof invoices>;
export type AdSpend = Row<typeof adSpend>;
export type Budget = Row<typeof budgets>;
export type Account = Row<typeof accounts>;

export type Tender = PosPayment["tender"];
export type AccountPurpose = NonNullable<Account["purpose"]>;
