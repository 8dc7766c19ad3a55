// A journal written by hand. It is previewed and decided by the same tools as any other fix.
import { Hono } from "hono";
import type { Child } from "hono/jsx";
import { Card, Empty, type Markup } from "../../../engine/pages/components.tsx";
import { Field, Hidden, PostButton, Select } from "../../../engine/pages/fields.tsx";
import { showDate } from "../../../engine/pages/format.ts";
import { type Form, orRefusal, readForm, redirectSaying } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import {
  type ConsoleContext,
  type ConsoleEnv,
  type ConsoleSession,
  type Section,
  useTool,
} from "../../../engine/pages/session.ts";
import { MAX_TEXT_CHARACTERS } from "../../../kernel/limits.ts";
import { MAX_PAGE_SIZE } from "../../../kernel/paging.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { MAX_LINES } from "../proposals/journal.ts";
import { chartOfAccounts } from "../tools/chart-of-accounts.ts";
import { CHECK_TOOLS } from "../tools/check-tools.ts";
import { decideFix, type FixPreview, previewFix } from "../tools/decide-fix.ts";
import { getDailyReport } from "../tools/get-daily-report.ts";
import { FixCard } from "./fix-card.tsx";
import { journalCall, lastLineOf, lineNumbers } from "./journal-form.ts";

const PATH = "/finance/journal";
const FEWEST_LINES_SHOWN = 4;
const LINES_ADDED = 4;

type Fields = Form["fields"];

export const journalSection: Section = {
  path: PATH,
  rank: 20,
  links: [],
  roles: ["finance"],
  routes: new Hono<ConsoleEnv>()
    .get("/", (c) => (c.req.query("property") ? journalPage(c, c.req.query()) : hotelPage(c)))
    .post("/", async (c) => {
      const { fields } = await readForm(c);
      if (fields.lines_shown !== undefined) return journalPage(c, fields);
      const answer = await orRefusal(submit(c, fields));
      return answer instanceof Refusal ? journalPage(c, fields, answer) : answer;
    }),
};

export function writeJournalLink({ base, roles }: ConsoleSession): Child {
  return (
    roles.includes("finance") && (
      <a class="button" href={base + PATH}>
        Write a journal
      </a>
    )
  );
}

/** Only the preview's button sends `seen`, so nothing is filed that was not shown. */
async function submit(c: ConsoleContext, fields: Fields): Promise<Response> {
  const { session } = c.var;
  const { property = "", date = "", seen } = fields;
  const call = journalCall({ property, date }, fields);
  if (seen === undefined) return previewPage(c, fields, await useTool(session, previewFix, call));
  const filed = await useTool(session, decideFix, { ...call, seen, decision: "approve" });
  return redirectSaying(c, `${session.base}/requests/${filed.request_id}`, filed.next_step);
}

async function hotelPage(c: ConsoleContext): Promise<Response> {
  const { base } = c.var.session;
  const { property, hotels } = await useTool(c.var.session, getDailyReport);
  if (hotels === null) return journalPage(c, { property });
  return page(
    c,
    { title: "Write a journal" },
    <Card title="Where and when">
      <form method="get" action={base + PATH} class="stack">
        <div class="fields">
          <Select
            label="Hotel"
            name="property"
            options={Object.fromEntries(hotels.map((hotel) => [hotel.property, hotel.name]))}
          />
          <Field label="Business date" name="date" type="date" hint="Blank for the last closed one." />
        </div>
        <div class="actions">
          <button type="submit" class="primary">
            Continue
          </button>
        </div>
      </form>
    </Card>,
  );
}

async function journalPage(c: ConsoleContext, typed: Fields, refusal?: Refusal): Promise<Response> {
  const { session } = c.var;
  const asked = { property: typed.property, ...(typed.date && { date: typed.date }), limit: MAX_PAGE_SIZE };
  const [{ accounts }, { property, date, exceptions }] = await Promise.all([
    useTool(session, chartOfAccounts),
    useTool(session, CHECK_TOOLS.card_clearing, asked),
  ]);
  const heading = { title: "Write a journal", lead: `At ${property}, in its own currency.`, refusal };
  if (accounts.length === 0) {
    return page(c, heading, <Empty title="No chart of accounts">An admin can import one.</Empty>);
  }
  const chart = Object.fromEntries(accounts.map(({ code, name }) => [code, `${code} ${name}`]));
  const open = Object.fromEntries(
    exceptions.map(({ exception_id, description }) => [exception_id, description]),
  );
  const shown = Math.min(
    MAX_LINES,
    Math.max(FEWEST_LINES_SHOWN, lastLineOf(typed), Number(typed.lines_shown) || 0),
  );
  return page(
    c,
    heading,
    <Card title="Journal">
      <form method="post" action={session.base + PATH} class="stack">
        <Hidden values={{ property }} />
        <div class="fields">
          <Field label="Business date" name="date" type="date" value={date} required />
          <Select
            label="Resolves"
            name="exception_id"
            value={typed.exception_id}
            options={{ "": "Only an exception that it fits exactly", ...open }}
            hint={`The open card exceptions of ${showDate(date)}.`}
          />
        </div>
        {lineNumbers(shown).map((line) => (
          <Line line={line} chart={chart} typed={typed} />
        ))}
        <Field label="Reason" name="reason" value={typed.reason} maxlength={MAX_TEXT_CHARACTERS} required />
        <div class="actions">
          <button type="submit" class="primary">
            Preview
          </button>
          {shown < MAX_LINES && (
            <button type="submit" name="lines_shown" value={String(shown + LINES_ADDED)} formnovalidate>
              More lines
            </button>
          )}
        </div>
      </form>
    </Card>,
  );
}

function Line({
  line,
  chart,
  typed,
}: {
  line: number;
  chart: Record<string, string>;
  typed: Fields;
}): Markup {
  const control = (name: string): { name: string; value: string } => ({
    name: `${name}_${line}`,
    value: typed[`${name}_${line}`] ?? "",
  });
  return (
    <fieldset>
      <legend>Line {line}</legend>
      <div class="fields">
        <Select label="Account" options={{ "": "None", ...chart }} {...control("account")} />
        <Field label="Debit" inputmode="decimal" autocomplete="off" {...control("debit")} />
        <Field label="Credit" inputmode="decimal" autocomplete="off" {...control("credit")} />
      </div>
    </fieldset>
  );
}

function previewPage(c: ConsoleContext, typed: Fields, preview: FixPreview): Response | Promise<Response> {
  const action = c.var.session.base + PATH;
  const values = typed as Record<string, string>;
  return page(
    c,
    { title: "Write a journal", lead: "Nothing is filed yet." },
    <Card title="Preview">
      <FixCard preview={preview}>
        <div class="decisions">
          <PostButton action={action} kind="primary" values={{ ...values, seen: preview.seen }}>
            {preview.needs_second_person ? "Send for approval" : "Approve"}
          </PostButton>
          <PostButton action={action} values={{ ...values, lines_shown: FEWEST_LINES_SHOWN }}>
            Change it
          </PostButton>
        </div>
      </FixCard>
    </Card>,
  );
}
