// A person's word that an exception needs no fix. No assistant can give it, since it turns a check green.
import { z } from "zod";
import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite, type ToolContext, type WritePlan } from "../../../engine/tools/define.ts";
import { flag, money, sentence, staff, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { newId } from "../../../kernel/ids.ts";
import { formatAmount, money as moneyOf } from "../../../kernel/money.ts";
import { conflict, denied, notFound } from "../../../kernel/refusal.ts";
import { Staff } from "../../access/index.ts";
import { findHotel, type Property, propertyArgument } from "../../hotels/index.ts";
import { stateOf } from "../../requests/index.ts";
import type { Accepted } from "../checks/accepted.ts";
import { CHECKS } from "../checks/index.ts";
import { runCheck } from "../checks/morning-check.ts";
import { CHECK_NAMES } from "../rules/findings.ts";
import { type Acceptance, Acceptances } from "../store/acceptances.ts";
import { Proposals } from "../store/proposals.ts";
import { dateArgument, findHotelDay } from "./hotel-day.ts";

export const MAX_ACCEPTED = 25;

const idArgument = z.string().min(1).max(1000);

const acceptanceFields = { acceptance_id: staff(text), exception_id: staff(text), amount: staff(money) };
const output = { ...acceptanceFields, stands: staff(flag, "False once it has been taken back.") };
type Output = ValuesOf<typeof output>;

export const acceptedFields = {
  ...acceptanceFields,
  description: staff(sentence),
  reason: staff(text),
  accepted_by: staff(text),
  accepted_at: staff(text),
};

export const acceptException = defineWrite({
  name: "accept_exception",
  title: "Accept an exception",
  description: "Records why an exception needs no fix. It holds for this amount only.",
  toolset: "console",
  permission: "finance:accept",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: {
    property: propertyArgument,
    date: dateArgument,
    check: z.enum(CHECK_NAMES),
    exception_id: idArgument,
    amount: z.string().max(32).describe("As the page showed it."),
    reason: freeText("Why it needs no fix."),
  },
  output,
  example: {
    property: "cape-harbour",
    check: "supplier_invoices",
    exception_id: "invoice/2026-03-14/coastal-linen/cl-20931",
    amount: "8740.00",
    reason: "There were two deliveries.",
  },

  async plan({ check, exception_id: exceptionId, amount, reason, ...named }, context) {
    const { scope, caller, now } = context;
    const day = await findHotelDay(named, context);
    const { hotel } = day;
    if (caller.role !== "manager" && (await new Proposals(scope, hotel).needSecondPerson()))
      throw denied`This group requires a second person, so only a manager may accept an exception.`;
    const { exceptions } = await runCheck(CHECKS[check], day, context);
    const exception = exceptions.find(({ finding }) => finding.exceptionId === exceptionId);
    if (exception === undefined)
      throw conflict`That exception is not open on ${day.date}: it may have been fixed or accepted since.`;
    const { finding, request } = exception;
    const current = moneyOf(finding.amountMinor, hotel.currency);
    if (formatAmount(current) !== amount)
      throw conflict`The exception is now for ${current}, so nothing was accepted. Look again, then decide.`;
    if (request && stateOf(request.status) === "waiting")
      throw conflict`A fix for it waits as ${request.requestId}. Reject or withdraw that first.`;
    const acceptance = {
      propertyId: hotel.propertyId,
      exceptionId,
      acceptanceId: newId("ACC"),
      amountMinor: finding.amountMinor,
      reason,
      acceptedBy: caller.personId,
      acceptedAt: now,
      takenBackAt: null,
    };
    context.note({ detail: check });
    return {
      ...recorded(acceptance, hotel, context),
      changes: new Acceptances(scope, hotel).add(acceptance),
    };
  },

  replay,
  isOver: ({ stands }) => !stands,
});

export const reopenException = defineWrite({
  name: "reopen_exception",
  title: "Reopen an exception",
  description: "Takes back the acceptance of an exception.",
  toolset: "console",
  permission: "finance:accept",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: { property: propertyArgument, exception_id: idArgument, acceptance_id: idArgument },
  output,
  example: {
    property: "cape-harbour",
    exception_id: "invoice/2026-03-14/coastal-linen/cl-20931",
    acceptance_id: "ACC-7K2M9QXT4B",
  },

  async plan({ property, exception_id, acceptance_id }, context) {
    const { hotel, acceptance } = await find([property, exception_id, acceptance_id], context);
    if (acceptance.takenBackAt !== null) throw conflict`That acceptance has already been taken back.`;
    return {
      ...recorded({ ...acceptance, takenBackAt: context.now }, hotel, context),
      changes: new Acceptances(context.scope, hotel).takeBack(acceptance),
    };
  },

  replay,
});

/** The latest first, so that taking some back brings the older ones into view. */
export async function acceptedValues(
  all: readonly Accepted[],
  hotel: Property,
  { scope }: ToolContext,
): Promise<ValuesOf<typeof acceptedFields>[]> {
  if (all.length === 0) return [];
  const latest = all
    .toSorted((a, b) => b.acceptance.acceptedAt.localeCompare(a.acceptance.acceptedAt))
    .slice(0, MAX_ACCEPTED);
  const names = await new Staff(scope).namesOf(latest.map(({ acceptance }) => acceptance.acceptedBy));
  return latest.map(({ finding, acceptance }) => ({
    ...valuesOf(acceptance, hotel),
    description: finding.description,
    reason: acceptance.reason,
    accepted_by: names.get(acceptance.acceptedBy) ?? acceptance.acceptedBy,
    accepted_at: acceptance.acceptedAt,
  }));
}

type Ref = readonly [property: string | undefined, exceptionId: string, acceptanceId: string];

async function find(
  [property, exceptionId, acceptanceId]: Ref,
  context: ToolContext,
): Promise<{ hotel: Property; acceptance: Acceptance }> {
  const hotel = await findHotel(property, context);
  const acceptance = await new Acceptances(context.scope, hotel).find({ exceptionId, acceptanceId });
  if (acceptance === undefined) throw notFound`There is no such acceptance at this hotel.`;
  return { hotel, acceptance };
}

async function replay(ref: string, context: ToolContext): Promise<Output> {
  const { hotel, acceptance } = await find(JSON.parse(ref), context);
  return valuesOf(acceptance, hotel);
}

/** The audit record names the acceptance and its amount. The reason stays out of the chain, as all free text does. */
function recorded(
  acceptance: Acceptance,
  hotel: Property,
  context: ToolContext,
): Omit<WritePlan<Output>, "changes"> {
  const values = valuesOf(acceptance, hotel);
  const { exceptionId, acceptanceId } = acceptance;
  context.note({ target: acceptanceId, amount: formatAmount(values.amount), currency: hotel.currency });
  return { ref: JSON.stringify([hotel.propertyId, exceptionId, acceptanceId] satisfies Ref), output: values };
}

function valuesOf(acceptance: Acceptance, { currency }: Property): Output {
  return {
    acceptance_id: acceptance.acceptanceId,
    exception_id: acceptance.exceptionId,
    amount: moneyOf(acceptance.amountMinor, currency),
    stands: acceptance.takenBackAt === null,
  };
}
