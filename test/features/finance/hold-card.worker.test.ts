import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { load } from "../../../src/demo/load/rows.ts";
import { asOperator } from "../../../src/engine/pipeline/operation.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { atConsole } from "../../support/worker/console.ts";
import { newFinanceGroup, property } from "../../support/worker/story.ts";

test("a hold's card says which copy of the bill it holds", async () => {
  const group = await newFinanceGroup();
  const bill = { property, date: "2026-03-10", supplier: "Acme", invoice_number: "A-1", total: 90 };
  await load(
    await asOperator(servicesOf(env), group.id),
    "invoices",
    [1, 2, 3].map((copy) => ({ ...bill, copy })),
  );
  const hold = { property, invoice_number: "A-1", invoice_date: bill.date, copy: 2, reason: "Entered again" };
  const { request_id } = await group.finance.call("propose_invoice_hold", hold);

  const { text } = await (await atConsole(group, "finance")).get(`requests/${request_id}`);
  expect(text).toContain("Hold copy 2 of Acme invoice A-1");
  expect(text).toContain("entered 3 times. This holds copy 2 alone");
});
