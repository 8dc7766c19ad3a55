import { Hono } from "hono";
import { Badge, Card, Empty, type Markup, Pager } from "../../../engine/pages/components.tsx";
import { Select } from "../../../engine/pages/fields.tsx";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleContext, type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import type { RequestState } from "../statuses.ts";
import { showQueue } from "../tools/show-queue.ts";
import { RequestCard } from "./card.tsx";
import { decidedOn, isAmongDecided, PLACE_SCRIPT } from "./place.ts";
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
    lead: "Granted, but not carried out yet. Do what each card says, then enter its reference.",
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

type Queue = ReturnType<typeof showQueue.output.view>;

async function queuePage(c: ConsoleContext, state: RequestState): Promise<Response> {
  const { session } = c.var;
  const { title, lead, counted, whenEmpty, howItFills } = QUEUES[state];
  const { property, kind, cursor } = c.req.query();
  const filters = { ...(property && { property }), ...(kind && { kind }) };
  const keep = decidedOn(c);
  const queue = await useTool(session, showQueue, { state, keep, ...filters, ...(cursor && { cursor }) });
  const { requests } = queue;
  const firstPage = `${c.req.path}?${new URLSearchParams(filters)}`;
  // All of a later page has been decided, and earlier ones may still wait.
  if (requests.length === 0 && cursor) return c.redirect(firstPage, 303);

  const place = { base: session.base, next: c.req.path + new URL(c.req.url).search };
  const count = `${queue.total_count.toLocaleString("en")}${queue.total_count_capped ? "+" : ""} ${counted}`;
  const isFiltered = Object.keys(filters).length > 0;
  const empty = isFiltered ? (
    <Empty title="Nothing matches">Choose another hotel or kind, or clear the filters.</Empty>
  ) : (
    <Empty title={whenEmpty}>{howItFills}</Empty>
  );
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
    { title, lead, actions, scripts: [PLACE_SCRIPT] },
    <>
      {(isFiltered || requests.length > 0) && <Filters queue={queue} chosen={filters} />}
      {state === "closed" || requests.length === 0 ? (
        <Card>
          <RequestTable requests={requests} base={session.base} empty={empty} />
        </Card>
      ) : (
        requests.map((request) => (
          <RequestCard request={request} place={place} isDecided={isAmongDecided(request, keep)} folds />
        ))
      )}
      <Pager
        url={new URL(firstPage, c.req.url).href}
        cursor={queue.next_cursor}
        previous={queue.previous_cursor}
      />
    </>,
  );
}

function Filters({ queue, chosen }: { queue: Queue; chosen: { property?: string; kind?: string } }): Markup {
  const options = (all: string, choices: Queue["kinds"]): Record<string, string> =>
    Object.fromEntries([["", all], ...choices.map(({ id, name }) => [id, name])]);
  return (
    <form method="get" class="actions filters">
      {queue.hotels.length > 1 && (
        <Select
          label="Hotel"
          name="property"
          options={options("All hotels", queue.hotels)}
          value={chosen.property ?? ""}
        />
      )}
      <Select
        label="Kind"
        name="kind"
        options={options("All kinds", queue.kinds)}
        value={chosen.kind ?? ""}
      />
      <button type="submit">Show</button>
      {Object.keys(chosen).length > 0 && (
        <a class="button" href="?">
          Clear
        </a>
      )}
    </form>
  );
}
