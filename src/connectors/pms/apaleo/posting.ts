// A credit is an allowance in Apaleo, and is sent as a positive amount.

import { z } from "zod";
import { formatAmount, money } from "../../../kernel/money.ts";
import { beforeWriting, PmsFailure } from "../http.ts";
import type { PmsConfig, PmsPosting } from "../pms.ts";
import { call, readAll } from "./api.ts";

const folioSchema = z.object({
  id: z.string(),
  reservation: z.object({ id: z.string() }).nullish(),
  isMainFolio: z.boolean().nullish(),
  company: z.object({}).nullish(),
  allowedActions: z.array(z.string()).nullish(),
});

async function folioFor(config: PmsConfig, stayId: string, isCredit: boolean): Promise<string> {
  const query = { reservationIds: stayId, expand: "allowedActions" };
  const folios = await beforeWriting(readAll(config, "folios", folioSchema, query));
  const open = folios.filter(
    ({ reservation, allowedActions }) =>
      (reservation?.id ?? stayId) === stayId &&
      allowedActions?.includes(isCredit ? "AddAllowance" : "AddCharge"),
  );
  // A second folio that a company pays is not the guest's.
  const folio = open.find(({ isMainFolio }) => isMainFolio) ?? open.find(({ company }) => !company);
  if (folio) return folio.id;
  throw new PmsFailure(
    "refused",
    `The guest has no open folio in Apaleo that takes ${isCredit ? "an allowance" : "a charge"}.`,
  );
}

export async function post(config: PmsConfig, stayId: string, posting: PmsPosting): Promise<void> {
  const { currency, settings } = config;
  if (!settings.vat_type) throw new PmsFailure("refused", "Posting to Apaleo needs the setting vat_type.");
  const isCredit = posting.amountMinor < 0;
  const folioId = encodeURIComponent(await folioFor(config, stayId, isCredit));
  await call(config, `/finance/v1/folio-actions/${folioId}/${isCredit ? "allowances" : "charges"}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "Idempotency-Key": `${posting.id}-${posting.attempt}` },
    body: JSON.stringify({
      serviceType: settings.service_type || "Other",
      vatType: settings.vat_type,
      amount: { amount: Number(formatAmount(money(Math.abs(posting.amountMinor), currency))), currency },
      ...(isCredit ? { reason: posting.text } : { name: posting.text, receipt: posting.id, quantity: 1 }),
    }),
    answer: z.unknown(),
    // A missing right to post must not stop the reading. A conflict may be with our own first try.
    kinds: { 403: "refused", 409: "unknown" },
  });
}
