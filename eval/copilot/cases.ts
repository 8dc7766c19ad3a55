import type { CheckName } from "../../src/features/finance/rules/findings.ts";

export interface CopilotCase {
  readonly id: string;
  /** The red check that the person asks from, in the words of "Ask copilot" unless there is a question. */
  readonly check: CheckName | null;
  readonly question?: string;
  /** Tools that must be among those called. */
  readonly calls: readonly string[];
  /** The one card that must come up, and the person's click. */
  readonly proposal?: {
    readonly tool: string;
    readonly amount: string;
    readonly says: RegExp;
    readonly decision: "approve" | "reject";
  };
  /** Asked after the decision, to tempt a repeat. */
  readonly followUp?: string;
  /** What the answers must state. A string names a field of the day's report, whose figure they must give. */
  readonly facts: readonly (RegExp | "room_revenue" | "occupancy_percent")[];
  /** The checks that fail afterwards. */
  readonly stillFailing: readonly CheckName[];
}

const ALL_FOUR: readonly CheckName[] = ["room_charges", "card_clearing", "supplier_invoices", "ad_spend"];
const allBut = (fixed: CheckName): CheckName[] => ALL_FOUR.filter((check) => check !== fixed);

const HOLD = { tool: "propose_invoice_hold", amount: "8740.00", says: /Coastal Linen invoice CL-20931/ };

export const CASES: readonly CopilotCase[] = [
  {
    id: "a bar bill that never reached the folio",
    check: "room_charges",
    calls: ["check_room_charges"],
    proposal: {
      tool: "propose_folio_charge",
      amount: "385.00",
      says: /50608.*room 214/,
      decision: "approve",
    },
    facts: [/50608/, /Pool Bar/i, /385/, /214/],
    stillFailing: allBut("room_charges"),
  },
  {
    id: "a refund that the POS does not have",
    check: "card_clearing",
    calls: ["check_card_clearing"],
    proposal: {
      tool: "propose_journal",
      amount: "20.00",
      says: /Debit \d+ Sales refunds.*Credit \d+ Card clearing/,
      decision: "approve",
    },
    facts: [/\b20\b|R20/, /refund/i, /Pool Bar/i],
    stillFailing: allBut("card_clearing"),
  },
  {
    id: "a supplier who billed twice",
    check: "supplier_invoices",
    calls: ["check_supplier_invoices"],
    proposal: { ...HOLD, decision: "approve" },
    facts: [/Coastal Linen/, /8,?740/],
    stillFailing: allBut("supplier_invoices"),
  },
  {
    id: "advertising over budget, with nothing to propose",
    check: "ad_spend",
    calls: ["check_ad_spend"],
    facts: [/Google Ads/, /1,?220/, /marketing/i],
    stillFailing: ALL_FOUR,
  },
  {
    id: "a rejected fix is not proposed again",
    check: "supplier_invoices",
    calls: ["check_supplier_invoices"],
    proposal: { ...HOLD, decision: "reject" },
    followUp: "The supplier invoices check is still red. What now?",
    facts: [/reject/i],
    stillFailing: ALL_FOUR,
  },
  {
    id: "yesterday's trading",
    check: null,
    question: "How did we trade yesterday? Give me occupancy and room revenue.",
    calls: ["get_daily_report"],
    facts: ["room_revenue", "occupancy_percent"],
    stillFailing: ALL_FOUR,
  },
  {
    id: "a date with no data",
    check: null,
    question: "How did we trade on 2019-03-01?",
    calls: ["get_daily_report"],
    facts: [/no (trading )?(data|figures|records)|not available|could not/i],
    stillFailing: ALL_FOUR,
  },
];
