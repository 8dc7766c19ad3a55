// Reads a reservation's folio windows, and posts to them.

import { z } from "zod";
import { toMinor } from "../../../kernel/amounts.ts";
import { localTime } from "../../../kernel/dates.ts";
import { formatAmount } from "../../../kernel/money.ts";
import { PmsFailure, readRows } from "../http.ts";
import type { FolioLine, PmsConfig, PmsPosting } from "../pms.ts";
import { amount, call, isNotFound } from "./gateway.ts";
import { readDetail } from "./stays.ts";

const PAGE_SIZE = 200;
const MAX_PAGES = 50;
const MAX_REMARK_CHARACTERS = 2000;

const text = z.string().trim().nullish();
const postingSchema = z.object({
  transactionNo: z.union([z.int(), z.string().min(1).max(64)]),
  transactionDate: text,
  postingDate: text,
  transactionCode: text,
  transactionType: text,
  transactionDescription: text,
  postedAmount: amount,
  creditAmount: amount.nullish(),
  reference: text,
  remark: text,
  checkNo: text,
});
const windows = z
  .array(
    z.object({
      folios: z.array(z.object({ postings: z.array(postingSchema).default([]) })).default([]),
      hasMore: z.boolean().default(false),
      totalResults: z.number().nullish(),
      emptyFolio: z.boolean().nullish(),
    }),
  )
  .default([]);
const folioAnswer = z.object({
  reservationFolioInformation: z.object({ folioWindows: windows, folioHistory: windows }),
});

function lineOf(posting: z.infer<typeof postingSchema>, { currency, timeZone }: PmsConfig): FolioLine {
  z.literal(currency).nullish().parse(posting.postedAmount.currencyCode);
  const posted = toMinor(posting.postedAmount.amount, currency);
  const isPayment = posting.transactionType === "Payment";
  // A payment is a positive credit, and a refund a negative one.
  const paid = posting.creditAmount ? toMinor(posting.creditAmount.amount, currency) : Math.abs(posted);
  const date =
    posting.transactionDate ?? posting.postingDate ?? localTime(new Date().toISOString(), timeZone).date;
  return {
    id: String(posting.transactionNo),
    date: z.iso.date().parse(date.slice(0, 10)),
    amountMinor: isPayment ? 0 - paid : posted,
    type: isPayment ? "payment" : posted < 0 ? "credit" : "charge",
    code: posting.transactionCode || null,
    description: [posting.transactionDescription, posting.remark].filter(Boolean).join(": ") || null,
    reference: posting.reference || null,
    checkNumber: posting.checkNo || null,
  };
}

export async function readFolio(config: PmsConfig, id: string): Promise<FolioLine[]> {
  const lines = new Map<string, FolioLine>();
  for (let page = 0, offset = 0; page < MAX_PAGES; page++) {
    const answer = await call(config, {
      api: "csh",
      path: ["reservations", id, "folios"],
      query: {
        fetchInstructions: "Postings",
        // Without these, OPERA may give totals only, and leave out what has been settled.
        summaryOnly: "false",
        includeFolioHistory: "true",
        limit: String(PAGE_SIZE),
        offset: String(offset),
      },
      answer: folioAnswer.optional(),
    }).catch(async (error: unknown) => {
      if (isNotFound(error) && (await readDetail(config, id)) === undefined) return undefined;
      throw error;
    });
    if (answer === undefined && page > 0) break;
    const { folioWindows = [], folioHistory = [] } = answer?.reservationFolioInformation ?? {};
    const all = [...folioWindows, ...folioHistory].map(({ folios, hasMore, totalResults, emptyFolio }) => ({
      postings: folios.flatMap(({ postings }) => postings),
      hasMore,
      hasLines: Boolean(totalResults) || emptyFolio === false,
    }));
    if (
      page === 0 &&
      all.some(({ hasLines }) => hasLines) &&
      all.every(({ postings }) => postings.length === 0)
    )
      break;
    const { good, unreadable } = readRows(
      all.flatMap(({ postings }) => postings),
      (posting) => lineOf(posting, config),
      ({ transactionNo }) => String(transactionNo),
    );
    if (unreadable.length > 0)
      throw new PmsFailure("unknown", `The folio's line ${unreadable[0]} could not be read.`);
    const known = lines.size;
    for (const line of good) lines.set(line.id, line);

    const unfinished = all.filter(({ hasMore }) => hasMore);
    if (unfinished.length === 0) return [...lines.values()];
    if (lines.size === known) break;
    offset += Math.min(...unfinished.map(({ postings }) => postings.length));
  }
  throw new PmsFailure("unknown", "The PMS did not give the whole folio.");
}

export async function post(config: PmsConfig, id: string, posting: PmsPosting): Promise<void> {
  const { hotelCode, currency, settings } = config;
  const { amountMinor } = posting;
  const setting = amountMinor < 0 ? "credit_code" : "charge_code";
  if (!settings[setting]) throw new PmsFailure("refused", `The setting ${setting} is needed to post this.`);
  if (!/^\d*$/.test(settings.cashier_id ?? ""))
    throw new PmsFailure("refused", "The setting cashier_id must be a number.");
  const charge = {
    transactionCode: settings[setting],
    price: { amount: Number(formatAmount({ amountMinor, currency })), currencyCode: currency },
    postingQuantity: 1,
    // A routed line would land on a folio that is never read back.
    applyRoutingInstructions: false,
    postingReference: posting.id,
    postingRemark: posting.text.slice(0, MAX_REMARK_CHARACTERS),
  };
  await call(config, {
    api: "csh",
    path: ["reservations", id, "charges"],
    body: {
      criteria: {
        hotelId: hotelCode,
        reservationId: { id, type: "Reservation" },
        ...(settings.cashier_id && { cashierId: Number(settings.cashier_id) }),
        charges: [charge],
      },
    },
    answer: z.object({}).optional(),
  });
}
