import { z } from "zod";
import { formatAmount, formatMinor, money, scaleMinor } from "../../../kernel/money.ts";
import { beforeWriting, PmsFailure } from "../http.ts";
import type { PmsConfig, PmsPosting } from "../pms.ts";
import { type Body, call, ifOffered, readByIds } from "./api.ts";
import { readEnterprise } from "./hotel.ts";
import { OWNERS } from "./lists.ts";

const RATE_SCALE = 10 ** 8;

const taxations = z.object({
  TaxRates: z.array(z.object({ Code: z.string(), Strategy: z.unknown().optional() })),
});
const percentage = z.object({
  Discriminator: z.literal("Relative"),
  Value: z.object({ Value: z.number().min(0) }),
});

export async function post(config: PmsConfig, sourceId: string, posting: PmsPosting): Promise<void> {
  const order = await beforeWriting(orderFor(config, sourceId, posting));
  await call(config, "orders/add", order, z.object({ OrderId: z.string() }));
}

async function orderFor(
  config: PmsConfig,
  sourceId: string,
  { id, amountMinor, text }: PmsPosting,
): Promise<Body> {
  const { service_id, tax_code } = config.settings;
  if (!service_id || !tax_code)
    throw new PmsFailure("refused", "Posting to Mews needs the settings service_id and tax_code.");
  const owner = (await readByIds(config, OWNERS, "ReservationIds", [sourceId])).find(
    ({ Id }) => Id === sourceId,
  );
  if (!owner) throw new PmsFailure("refused", "Mews no longer has the reservation.");
  const { Pricing } = await readEnterprise(config);
  const major = (minor: number): number => Number(formatAmount(money(minor, config.currency)));
  const value =
    Pricing === "Net"
      ? { NetValue: major(await netOf(config, amountMinor, tax_code)) }
      : { GrossValue: major(amountMinor) };
  const UnitAmount = { Currency: config.currency, TaxCodes: [tax_code], ...value };
  return {
    EnterpriseId: config.hotelCode,
    ServiceId: service_id,
    AccountId: owner.AccountId,
    LinkedReservationId: sourceId,
    Notes: text,
    Items: [{ Name: text, UnitCount: 1, UnitAmount, ExternalIdentifier: id }],
  };
}

/** A net hotel adds tax to what is sent. The sum must be what was granted, so nothing is sent unless it will be. */
async function netOf(config: PmsConfig, grossMinor: number, taxCode: string): Promise<number> {
  const answer = await ifOffered(call(config, "taxations/getAll", {}, taxations));
  const strategy = percentage.safeParse(answer?.TaxRates.find(({ Code }) => Code === taxCode)?.Strategy).data;
  if (!strategy)
    throw new PmsFailure(
      "refused",
      `The hotel has net prices, and Mews gives no percentage for the tax code ${taxCode}.`,
    );
  const rate = Math.round(strategy.Value.Value * RATE_SCALE);
  const net = scaleMinor(grossMinor, RATE_SCALE, RATE_SCALE + rate);
  if (net + scaleMinor(net, rate, RATE_SCALE) === grossMinor) return net;
  throw new PmsFailure(
    "refused",
    `No net amount comes to exactly ${formatMinor(grossMinor, config.currency)} with the tax ${taxCode}. Post it by hand.`,
  );
}
