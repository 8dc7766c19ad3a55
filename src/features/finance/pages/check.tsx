// One check at one hotel: its exceptions, each with its fix.
import { Hono } from "hono";
import type { Child } from "hono/jsx";
import { Card, type Markup, Notice, Pager } from "../../../engine/pages/components.tsx";
import { Field, Hidden } from "../../../engine/pages/fields.tsx";
import { showDate, showWord } from "../../../engine/pages/format.ts";
import { type Form, orRefusal, type Refused, readForm, redirectSaying } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleContext, type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import { parseJson } from "../../../kernel/json.ts";
import { showMoney } from "../../../kernel/money.ts";
import { invalid, notFound, Refusal } from "../../../kernel/refusal.ts";
import { holds } from "../../../kernel/roles.ts";
import { CHECK_NAMES, type CheckName } from "../rules/findings.ts";
import { CHECK_TOOLS } from "../tools/check-tools.ts";
import { decideFix, previewFix } from "../tools/decide-fix.ts";
import type { CheckView, ExceptionView } from "../tools/define-check.ts";
import { runMorningChecks } from "../tools/run-morning-checks.ts";
import { AcceptedCards, AcceptForm, acceptOrReopen } from "./accepting.tsx";
import { EarlierDays } from "./earlier.tsx";
import { ApproveOrReject, FixCard } from "./fix-card.tsx";
import { RestsOn } from "./rests-on.tsx";
import { AskCopilot, CheckBadge, type CheckRow, checkPath } from "./status.tsx";

const EXCEPTIONS_A_PAGE = 10;

export const checkRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>()
  .get("/", (c) => checkPage(c))
  // A refused form is shown at its own address, from which the page's links lead on.
  .get("/:action{accept|reopen}", (c) => checkPage(c))
  .post("/:action{accept|reopen}", (c) => acceptOrReopen(c, checkPage))
  .post("/", async (c) => {
    const form = await readForm(c);
    const { call = "", ...fields } = form.fields;
    const fix = parseJson(call) as object | undefined;
    if (fix === undefined) throw invalid`The form names no fix. Open the check again.`;
    const filed = await orRefusal(useTool(c.var.session, decideFix, { ...fix, ...fields }));
    if (filed instanceof Refusal) return checkPage(c, { refusal: filed, form });
    const said = filed.status === "rejected" ? "Rejected. It cannot be proposed again." : filed.next_step;
    return redirectSaying(c, c.req.path + new URL(c.req.url).search, said);
  });

async function checkPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { session } = c.var;
  const { base, caller } = session;
  const name = CHECK_NAMES.find((known) => known === c.req.param("check"));
  if (name === undefined) throw notFound`There is no such check.`;
  const date = c.req.query("date");
  const { checks } = await useTool(session, runMorningChecks, {
    check: name,
    property: c.req.param("property"),
    ...(date && { date }),
  });
  const row = checks[0] as CheckRow;
  const mayInvestigate = holds(caller.role, "finance:investigate");
  return page(
    c,
    {
      title: `${showWord(name)} at ${row.property_name}`,
      lead: <a href={`${base}/finance?date=${row.date}`}>Morning checks of {showDate(row.date)}</a>,
      actions: row.status === "fail" && <AskCopilot base={base} topic={row} />,
      refusal: refused?.refusal,
    },
    <>
      <Card title="Result" aside={<CheckBadge status={row.status} />}>
        <p>{row.summary}</p>
        {!mayInvestigate && row.status === "fail" && (
          <p>
            Finance staff propose the fixes, which come to <a href={`${base}/requests`}>your inbox</a>.
          </p>
        )}
      </Card>
      {mayInvestigate
        ? await details(c, name, row, refused?.form)
        : row.exceptions?.map((exception) => (
            <ExceptionCard exception={exception} base={base}>
              <AcceptForm exception={exception} row={row} base={base} typed={refused?.form} />
            </ExceptionCard>
          ))}
      <EarlierDays row={row} base={base} />
      <AcceptedCards row={row} base={base} />
      <RestsOn feeds={row.rests_on} />
    </>,
  );
}

async function details(c: ConsoleContext, name: CheckName, row: CheckRow, typed?: Form): Promise<Markup> {
  const { session } = c.var;
  const cursor = c.req.query("cursor");
  const args = {
    property: row.property,
    date: row.date,
    limit: EXCEPTIONS_A_PAGE,
    ...(cursor && { cursor }),
  };
  const { exceptions, to_post, next_cursor } = await useTool(session, CHECK_TOOLS[name], args);
  const fixes = await Promise.all(exceptions.map((exception) => fixFor(c, exception, row, typed)));
  return (
    <>
      {exceptions.map((exception, place) => (
        <ExceptionCard exception={exception} base={session.base}>
          {fixes[place]}
          <AcceptForm exception={exception} row={row} base={session.base} typed={typed} />
        </ExceptionCard>
      ))}
      <Pager url={c.req.url} cursor={next_cursor} />
      {to_post.length > 0 && (
        <Card title="Approved, and still to be posted">
          {to_post.map((request) => (
            <RequestLink request={request} base={session.base} />
          ))}
        </Card>
      )}
    </>
  );
}

function ExceptionCard({
  exception: { amount, description, advice, request },
  base,
  children,
}: {
  exception: Omit<ExceptionView, "fix">;
  base: string;
  children?: Child;
}): Markup {
  return (
    <Card title={showMoney(amount)}>
      <p>{description}</p>
      {request ? <RequestLink request={request} base={base} /> : <p class="muted">{advice}</p>}
      {children}
    </Card>
  );
}

function RequestLink({ request, base }: { request: CheckView["to_post"][number]; base: string }): Markup {
  const { request_id, kind, status, amount, note } = request;
  return (
    <p>
      <a href={`${base}/requests/${request_id}`}>
        {showWord(kind)} {amount && `of ${showMoney(amount)}`}
      </a>{" "}
      is {showWord(status).toLowerCase()}
      {note ? `: ${note}` : "."}
    </p>
  );
}

async function fixFor(
  c: ConsoleContext,
  exception: ExceptionView,
  row: CheckRow,
  typed?: Form,
): Promise<Markup | null> {
  const { session } = c.var;
  const room = c.req.query("for") === exception.exception_id ? c.req.query("room") : undefined;
  const call = (room ? chargeToRoom(exception, row, room) : null) ?? exception.fix;
  const roomForm = takesRoom(exception) ? (
    <AskForRoom exception={exception} date={row.date} room={room} />
  ) : null;
  if (call === null) return roomForm;
  const preview = await orRefusal(useTool(session, previewFix, call));
  if (preview instanceof Refusal) {
    return (
      <>
        <Notice tone="warn">{preview.message}</Notice>
        {roomForm}
      </>
    );
  }
  const values = { call: JSON.stringify(call), seen: preview.seen };
  const note = typed?.fields.call === values.call ? typed.fields.note : undefined;
  return (
    <FixCard preview={preview}>
      <ApproveOrReject action={checkPath(session.base, row)} values={values} preview={preview} note={note} />
      {roomForm}
    </FixCard>
  );
}

/** A room check that still owes something, for a room that the POS may have wrong or not at all. */
function takesRoom(exception: ExceptionView): boolean {
  const isOpen = exception.request === null || exception.request.status === "rejected";
  return isOpen && "net" in exception && exception.net !== null;
}

function chargeToRoom(exception: ExceptionView, { property, date }: CheckRow, room: string): object | null {
  if (!takesRoom(exception) || !("outlet" in exception && "check_number" in exception)) return null;
  const { outlet, check_number } = exception;
  const reason = "The check is not on a folio. The room is from the signed slip.";
  return { tool: "propose_folio_charge", arguments: { property, date, outlet, check_number, room, reason } };
}

function AskForRoom({
  exception,
  date,
  room,
}: {
  exception: ExceptionView;
  date: string;
  room: string | undefined;
}): Markup {
  return (
    <form method="get" class="actions">
      <Hidden values={{ date, for: exception.exception_id }} />
      <Field label="Room on the signed slip" name="room" value={room} required />
      <button type="submit">Show the fix</button>
    </form>
  );
}
