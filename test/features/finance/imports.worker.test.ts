import { expect, test } from "vitest";
import { newGroup } from "../../support/worker/group.ts";

const DAY = { property: "beach", date: "2026-03-14" };
const ROWS = {
  room_stats: {
    ...DAY,
    rooms_sold: 8,
    rooms_available: 10,
    room_revenue: "2400.00",
    food_beverage: "610.50",
  },
  postings: { ...DAY, posting_id: "007", amount: "-75.00", type: "credit", booking_id: "B1" },
  pos_checks: {
    property: "beach",
    closed_at: "2026-03-14 23:47",
    outlet: "Pool Bar",
    check_number: "50608",
    tender: "room",
    amount: "385.00",
    room: "214",
  },
  settlements: {
    property: "beach",
    occurred_at: "2026-03-14T21:47:00.000Z",
    transaction_id: "T1",
    type: "refund",
    gross: "-20.00",
  },
  bank_lines: { ...DAY, amount: "-12.00", description: "=Service fee" },
  invoices: { ...DAY, supplier: "Coastal Linen", invoice_number: "CL-1", total: "8740.00" },
  ad_spend: { ...DAY, channel: "Google Ads", campaign: "Brand", cost: "41.20" },
  budgets: { property: "beach", month: "2026-03", channel: "Google Ads", amount: "1500.00" },
  accounts: { code: "090", name: "Card clearing", type: "asset", purpose: "card_clearing" },
};

const exported = async (group, kind) => (await group.api("GET", `/exports/${kind}`))[kind];

test("each kind is exported as it came in, and imports again unchanged", async () => {
  const group = await newGroup();
  for (const [kind, row] of Object.entries(ROWS)) {
    expect(await group.load(kind, [row]), kind).toMatchObject({ created: 1, warnings: [] });
    const rows = await exported(group, kind);
    expect(rows).toMatchObject([row]);
    expect(await group.load(kind, rows), kind).toMatchObject({ created: 0, unchanged: 1 });
  }
});
