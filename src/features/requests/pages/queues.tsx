import { Hono } from "hono";
import { Badge, Card, Empty, Pager } from "../../../engine/pages/components.tsx";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleContext, type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import type { RequestState } from "../statuses.ts";
import { showQueue } from "../tools/show-queue.ts";
import { RequestCard } from "./card.tsx";
import { RequestTable } from "./table.tsx";

const QUEUES = {
  waiting: {
    title: "Inbox",
    lead: "Everything that waits for a person at your hotels, oldest first.",
    counted: "waiting",
    whenEmpty: "Nothing is waiting",
    howItFills:
      "When an assistant asks for a service, or for more than it may do by itself, it appears here.",
  },
  granted: {
    title: "To post",
    lead: "Granted, but not in the PMS yet. Post each there, then enter its reference here.",
    counted: "to post",
    whenEmpty: "Nothing to post",
    howItFills:
      "A granted credit, refund or change stays here until someone marks it posted, so that it is posted once.",
  },
  closed: {
    title: "Closed",
    lead: "What became of earlier requests, the most recently asked first.",
    counted: "closed",
    whenEmpty: "Nothing is closed yet",
    howItFills: "Requests come here once they are done, posted, rejected, reversed, withdrawn or expired.",
  },
} as const satisfies Record<RequestState, unknown>;

export const queueRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>()
  .get("/", (c) => queuePage(c, "waiting"))
  .get("/to-post", (c) => queuePage(c, "granted"))
  .get("/closed", (c) => queuePage(c, "closed"));

async function queuePage(c: ConsoleContext, state: RequestState): Promise<Response> {
  const { session } = c.var;
  const { title, lead, counted, whenEmpty, howItFills } = QUEUES[state];
  const cursor = c.req.query("cursor");
  const { requests, ...paging } = await useTool(session, showQueue, { state, ...(cursor && { cursor }) });
  // The last request of a later page was just decided, and earlier ones still wait.
  if (requests.length === 0 && cursor) return c.redirect(c.req.path, 303);

  const place = { base: session.base, next: c.req.path + new URL(c.req.url).search };
  const count = `${paging.total_count}${paging.total_count_capped ? "+" : ""} ${counted}`;
  const empty = <Empty title={whenEmpty}>{howItFills}</Empty>;
  const hasFixes = state === "granted" && requests.some(({ fix }) => fix !== null);
  const actions = requests.length > 0 && (
    <p class="actions">
      <Badge>{count}</Badge>
      {hasFixes && (
        <a class="button" href={`${session.base}/finance/to-post.csv`}>
          Finance fixes as CSV
        </a>
      )}
    </p>
  );
  return page(
    c,
    { title, lead, actions },
    <>
      {state === "closed" || requests.length === 0 ? (
        <Card>
          <RequestTable requests={requests} base={session.base} empty={empty} />
        </Card>
      ) : (
        requests.map((request) => <RequestCard request={request} place={place} />)
      )}
      <Pager url={c.req.url} cursor={paging.next_cursor} />
    </>,
  );
}
