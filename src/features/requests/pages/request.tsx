import { Hono } from "hono";
import { Card, Facts, type Markup } from "../../../engine/pages/components.tsx";
import { showWhen, showWord } from "../../../engine/pages/format.ts";
import { type Form, orRefusal, readForm } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import {
  type ConsoleContext,
  type ConsoleEnv,
  type ConsoleSession,
  useTool,
} from "../../../engine/pages/session.ts";
import { numberFrom } from "../../../engine/pages/submit.ts";
import { fingerprintArgument } from "../../../engine/tools/arguments.ts";
import { MAX_TEXT_CHARACTERS } from "../../../kernel/limits.ts";
import { atField, conflict, invalid, Refusal } from "../../../kernel/refusal.ts";
import { approveRequest } from "../tools/approve-request.ts";
import { reverseCredit } from "../tools/reverse-credit.ts";
import { showRequest } from "../tools/show-request.ts";
import { MAX_REFERENCE_CHARACTERS, updateRequest } from "../tools/update-request.ts";
import { RequestCard } from "./card.tsx";
import type { ShownRequest } from "./decisions.tsx";
import { backToItsPlace, decidedOn, isAmongDecided, PLACE_SCRIPT } from "./place.ts";
import { requestTitle } from "./status.tsx";

/** Does what a form asks. */
type Action = (session: ConsoleSession, request_id: string, fields: Form["fields"]) => Promise<unknown>;

const ACTIONS: Readonly<Record<string, Action>> = {
  async approve(session, request_id, { seen, acknowledged }) {
    if (!fingerprintArgument.safeParse(seen).success)
      throw invalid`The form was incomplete, so nothing was granted. Look again, then decide.`;
    return useTool(session, approveRequest, { request_id, seen, acknowledged });
  },
  async reject(session, request_id, { reason }) {
    const note = filledIn("Reason", reason, MAX_TEXT_CHARACTERS);
    return useTool(session, updateRequest, { request_id, action: "reject", note });
  },
  async complete(session, request_id, fields) {
    const fee = numberFrom(fields.fee);
    if (typeof fee === "string" || (fee ?? 0) < 0)
      throw atField("fee", invalid`Write the fee as an amount, such as 25 or 25.50.`);
    return useTool(session, updateRequest, { request_id, action: "complete", fee: fee || null });
  },
  withdraw: (session, request_id) => useTool(session, updateRequest, { request_id, action: "withdraw" }),
  async post(session, request_id, fields) {
    const { to_post, may, same_reference } = await show(session, request_id, fields);
    const reference = filledIn(to_post.reference_label, fields.reference, MAX_REFERENCE_CHARACTERS);
    if (may.mark_posted && same_reference && fields.confirmed !== reference) {
      const other = `${requestTitle(same_reference)} (${same_reference.booking_id ?? same_reference.request_id})`;
      throw conflict`Nothing was saved yet. The reference ${reference} was already used for ${other}. Correct it, or tick that it is right for both.`;
    }
    return useTool(session, updateRequest, { request_id, action: "mark_posted", reference });
  },
  async reverse(session, request_id, fields) {
    const reason = filledIn("Reason", fields.reason, MAX_TEXT_CHARACTERS);
    return useTool(session, reverseCredit, { request_id, reason });
  },
};

/** A tool would refuse it too, but by the name of its argument. */
function filledIn(label: string, typed: string | undefined, most: number): string {
  if (typed === undefined) throw invalid`Nothing was saved. Fill in “${label}”.`;
  if (typed.trim().length > most)
    throw invalid`Nothing was saved. “${label}” takes at most ${most} characters.`;
  return typed.trim();
}

function show(
  session: ConsoleSession,
  request_id: string,
  typed?: Form["fields"],
): Promise<ReturnType<typeof showRequest.output.view>> {
  const reference = typed?.reference?.trim().slice(0, MAX_REFERENCE_CHARACTERS);
  return useTool(session, showRequest, { request_id, reference });
}

export const requestRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>().get("/:id", (c) =>
  requestPage(c, c.req.param("id")),
);

for (const [name, action] of Object.entries(ACTIONS))
  requestRoutes.post(`/:id/${name}`, (c) => decide(c, action));

/** Handles a card's form, posted to an address with the request's `id`. */
export async function decide(c: ConsoleContext, action: Action): Promise<Response> {
  const { session } = c.var;
  const requestId = (c.req.param("id") ?? "").trim().toUpperCase();
  const { fields } = await readForm(c);
  const done = await orRefusal(action(session, requestId, fields));
  if (done instanceof Refusal) return requestPage(c, requestId, { refusal: done, typed: fields });
  return backToItsPlace(c, fields.next ?? `${session.base}/requests/${requestId}`, requestId);
}

/** After a refusal it shows where the request stands now, with what was typed. */
async function requestPage(
  c: ConsoleContext,
  requestId: string,
  refused?: { refusal: Refusal; typed: Form["fields"] },
): Promise<Response> {
  const { base } = c.var.session;
  const typed = refused?.typed;
  const request = await show(c.var.session, requestId, typed);
  const next = typed?.next ?? `${base}/requests/${request.request_id}`;
  const place = { base, next, typed, sameReference: request.same_reference };
  return page(
    c,
    { title: "Request", lead: request.request_id, refusal: refused?.refusal, scripts: [PLACE_SCRIPT] },
    <>
      <RequestCard request={request} place={place} isDecided={isAmongDecided(request, decidedOn(c))} />
      {request.state !== "waiting" && <Outcome request={request} />}
    </>,
  );
}

function Outcome({ request }: { request: ShownRequest }): Markup {
  const { status, granted_by, granted_at, closed_by, closed_at, to_post } = request;
  return (
    <Card title="What became of it">
      <Facts
        of={{
          Granted: granted_at && `${showWhen(granted_at)} by ${granted_by}`,
          ...(closed_at && {
            [status === "posted" ? to_post.done : showWord(status)]: closed_by
              ? `${showWhen(closed_at)} by ${closed_by}`
              : showWhen(closed_at),
          }),
          ...(status === "expired" && { Expired: "Nobody decided in time." }),
          [to_post.reference_label]: request.reference,
          Reason: request.note,
        }}
      />
    </Card>
  );
}
