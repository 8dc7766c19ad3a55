import { defineRead, type ReadTool, type ToolContext } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import {
  type Fields,
  type JsonObject,
  list,
  money,
  nullable,
  record,
  type Shape,
  sentence,
  staff,
  text,
  type ValuesOf,
  type ViewOf,
} from "../../../engine/tools/shapes.ts";
import { money as moneyOf, moneyOrNull } from "../../../kernel/money.ts";
import { pageOfList } from "../../../kernel/paging.ts";
import { ownWords, type Sentence, say } from "../../../kernel/sentence.ts";
import { propertyArgument } from "../../hotels/index.ts";
import { consoleLink, type HotelRequest } from "../../requests/index.ts";
import { type HotelDay, type MorningCheck, runCheck } from "../checks/morning-check.ts";
import type { Finding } from "../rules/findings.ts";
import { dateArgument, findHotelDay } from "./hotel-day.ts";
import { coverageValues, verdictFields } from "./verdict-fields.ts";

/** Part of a check's result that is its own: the fields, and how to fill them. */
interface Part<Source, Own extends Fields> {
  readonly fields: Own;
  values(source: Source, day: HotelDay): ValuesOf<Own>;
}

interface CheckDeclaration<
  Found extends Finding,
  Totals,
  Facts extends Fields,
  Sums extends Fields,
  Args extends Fields,
> {
  readonly check: MorningCheck<Found, Totals>;
  readonly title: string;
  readonly description: string;
  readonly totals: Part<Totals, Sums>;
  readonly exception: Part<Found, Facts>;
  /** The tool that proposes a fix, with its arguments: null for a finding that it cannot put right. */
  readonly fix?: {
    readonly tool: string;
    readonly fields: Args;
    values(finding: Found, day: HotelDay): ValuesOf<Args> | null;
  };
}

const requestView = record({
  request_id: staff(text),
  kind: staff(text),
  status: staff(text),
  amount: staff(nullable(money)),
  note: staff(nullable(text), "Given with the decision."),
  url: staff(sentence, "Its page in the console."),
});

export const exceptionFields = {
  exception_id: staff(text),
  amount: staff(money),
  description: staff(sentence),
  advice: staff(sentence),
  request: staff(nullable(requestView), "A fix that waits for a person, or that was rejected."),
};

const resultFields = {
  property: staff(text),
  date: staff(text),
  check: staff(text),
  ...verdictFields,
  to_post: staff(list(requestView), "Approved fixes that are still to be posted."),
  as_of: staff(nullable(text)),
  ...pageFields,
};

export type ExceptionView = ViewOf<typeof exceptionFields> & {
  readonly fix: { readonly tool: string; readonly arguments: JsonObject } | null;
};

/** What every check's result has, whatever it adds. */
export type CheckView = ViewOf<typeof resultFields> & {
  readonly totals: JsonObject | null;
  readonly exceptions: readonly ExceptionView[];
};

export function defineCheck<
  Found extends Finding,
  Totals,
  Facts extends Fields,
  Sums extends Fields,
  Args extends Fields,
>(declaration: CheckDeclaration<Found, Totals, Facts, Sums, Args>): ReadTool<CheckView> {
  const { check, totals, exception, fix } = declaration;
  const fixView = record({ tool: staff(sentence), arguments: staff(anyRecord(fix?.fields ?? {})) });
  const exceptionView = anyRecord({
    ...exceptionFields,
    ...exception.fields,
    fix: staff(nullable(fixView), "The call that proposes the fix. null when there is none to propose."),
  });
  const tool = defineRead({
    name: `check_${check.name}`,
    title: declaration.title,
    description: declaration.description,
    toolset: "finance",
    permission: "finance:investigate",
    instead: "run_morning_checks",
    refusals: ["not_found"],
    input: { property: propertyArgument, date: dateArgument, ...pageArguments },
    output: {
      ...resultFields,
      totals: staff(nullable(anyRecord(totals.fields))),
      exceptions: staff(list(exceptionView)),
    },
    example: { property: "cape-harbour" },

    async run({ limit, cursor, ...input }, context) {
      const day = await findHotelDay(input, context);
      const verdict = await runCheck(check, day, context);
      const page = pageOfList(verdict.exceptions, { limit, cursor });
      const exceptions = page.items.map(({ finding, request }) => {
        const args = request === undefined ? fix?.values(finding, day) : null;
        return {
          ...exception.values(finding, day),
          ...exceptionValues({ finding, request }, day, context),
          fix: fix && args ? { tool: ownWords(fix.tool), arguments: args } : null,
        };
      });
      context.note({ detail: verdict.status });
      const output = {
        property: day.hotel.propertyId,
        date: day.date,
        check: check.name,
        status: verdict.status,
        difference: verdict.difference,
        summary: verdict.summary,
        ...coverageValues(verdict),
        totals: verdict.totals === null ? null : totals.values(verdict.totals, day),
        exceptions,
        to_post: verdict.toPost.map((request) => requestValues(request, context)),
        as_of: verdict.asOf,
        ...pageValues(page),
      };
      return { output };
    },
  });
  return tool as ReadTool<unknown> as ReadTool<CheckView>;
}

export function exceptionValues(
  { finding, request }: { finding: Finding; request: HotelRequest | undefined },
  { hotel }: HotelDay,
  context: ToolContext,
): ValuesOf<typeof exceptionFields> {
  return {
    exception_id: finding.exceptionId,
    amount: moneyOf(finding.amountMinor, hotel.currency),
    description: finding.description,
    advice: adviceOn(finding, request),
    request: request ? requestValues(request, context) : null,
  };
}

/** The declaration has already matched each part's values to its fields. */
function anyRecord(fields: Fields): Shape<object, unknown> {
  return record(fields) as Shape<object, unknown>;
}

function adviceOn(finding: Finding, request: HotelRequest | undefined): Sentence {
  if (request === undefined) return finding.advice;
  return request.status === "rejected"
    ? say`A person rejected the fix, and it cannot be proposed again.`
    : say`A fix is waiting for a person in the console, so no other can be proposed.`;
}

function requestValues(request: HotelRequest, context: ToolContext): Parameters<typeof requestView.view>[0] {
  return {
    request_id: request.requestId,
    kind: request.kind,
    status: request.status,
    amount: moneyOrNull(request.amountMinor, request.currency),
    note: request.note,
    url: consoleLink(request, context),
  };
}
