import { Hono } from "hono";
import { Card, Facts, type Markup } from "../../../engine/pages/components.tsx";
import { showWhen, showWord } from "../../../engine/pages/format.ts";
import { type Form, localPath, orRefusal, readForm, redirectSaying } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import {
  type ConsoleContext,
  type ConsoleEnv,
  type ConsoleSession,
  useTool,
} from "../../../engine/pages/session.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { approveRequest } from "../tools/approve-request.ts";
import { reverseCredit } from "../tools/reverse-credit.ts";
import { showRequest } from "../tools/show-request.ts";
import { updateRequest } from "../tools/update-request.ts";
import { RequestCard } from "./card.tsx";
import type { ShownRequest } from "./decisions.tsx";
import { undoInPms } from "./status.tsx";

/** Does what a form asks, and says what was done. */
type Action = (session: ConsoleSession, request_id: string, fields: Form["fields"]) => Promise<string>;

const ACTIONS: Readonly<Record<string, Action>> = {
  async approve(session, request_id, { seen, acknowledged }) {
    const done = await useTool(session, approveRequest, { request_id, seen, acknowledged });
    if (done.state === "waiting") return "You have agreed. It is granted once a second manager approves.";
    if (done.status === "done") return "Approved. The booking is changed.";
    return done.state === "granted" ? "Approved. It is now on the to-post list." : `It is ${done.status}.`;
  },
  async reject(session, request_id, { reason }) {
    await useTool(session, updateRequest, { request_id, action: "reject", note: reason });
    return "Rejected. The person who asked can read your reason.";
  },
  async complete(session, request_id) {
    await useTool(session, updateRequest, { request_id, action: "complete" });
    return "Marked done.";
  },
  async withdraw(session, request_id) {
    await useTool(session, updateRequest, { request_id, action: "withdraw" });
    return "Withdrawn.";
  },
  async post(session, request_id, { reference }) {
    const done = await useTool(session, updateRequest, { request_id, action: "mark_posted", reference });
    return `Marked posted as ${done.reference}.`;
  },
  async reverse(session, request_id, { reason }) {
    const { reference } = await useTool(session, reverseCredit, { request_id, reason });
    return `Reversed. ${reference === null ? "It was not marked posted; do not post it." : undoInPms(reference)}`;
  },
};

export const requestRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>().get("/:id", (c) =>
  requestPage(c, c.req.param("id")),
);

for (const [name, action] of Object.entries(ACTIONS)) {
  requestRoutes.post(`/:id/${name}`, async (c) => {
    const requestId = c.req.param("id");
    const { fields } = await readForm(c);
    const done = await orRefusal(action(c.var.session, requestId, fields));
    if (done instanceof Refusal) return requestPage(c, requestId, { refusal: done, typed: fields });
    return redirectSaying(c, localPath(fields.next), done);
  });
}

/** After a refusal it shows where the request stands now, with what was typed. */
async function requestPage(
  c: ConsoleContext,
  requestId: string,
  refused?: { refusal: Refusal; typed: Form["fields"] },
): Promise<Response> {
  const { base } = c.var.session;
  const request = await useTool(c.var.session, showRequest, { request_id: requestId });
  const place = { base, next: `${base}/requests/${request.request_id}`, typed: refused?.typed };
  return page(
    c,
    { title: "Request", lead: request.request_id, refusal: refused?.refusal },
    <>
      <RequestCard request={request} place={place} />
      {request.state !== "waiting" && <Outcome request={request} />}
    </>,
  );
}

function Outcome({ request }: { request: ShownRequest }): Markup {
  const { status, granted_by, granted_at, closed_by, closed_at } = request;
  return (
    <Card title="What became of it">
      <Facts
        of={{
          Granted: granted_at && `${showWhen(granted_at)} by ${granted_by}`,
          ...(closed_at && {
            [showWord(status)]: closed_by ? `${showWhen(closed_at)} by ${closed_by}` : showWhen(closed_at),
          }),
          ...(status === "expired" && { Expired: "Nobody decided in time." }),
          "PMS reference": request.reference,
          Reason: request.note,
        }}
      />
    </Card>
  );
}
