import { Hono } from "hono";
import { Badge, Card, Table, type TableColumn, type Tone } from "../../../engine/pages/components.tsx";
import { page } from "../../../engine/pages/layout.tsx";
import {
  type ConsoleContext,
  type ConsoleEnv,
  partsAt,
  type Section,
} from "../../../engine/pages/session.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { showChecklist } from "../operations/checklist.ts";
import type { Step, StepName } from "../rules.ts";

interface Guide {
  readonly name: StepName;
  readonly title: string;
  /** The words of each link, and its path below the group's console. */
  readonly links: Readonly<Record<string, string>>;
}

const PATH = "/admin/set-up";

const GUIDES: readonly Guide[] = [
  { name: "hotels", title: "Hotels", links: { "Add a hotel": "/admin/hotels" } },
  {
    name: "bookings",
    title: "Bookings",
    links: { "Connect a PMS": "/admin/hotels", "Import a file": "/data" },
  },
  { name: "policies", title: "Policies", links: { "Add a policy": "/policies" } },
  { name: "staff", title: "Staff", links: { "Invite someone": "/admin/invitations" } },
  { name: "assistant", title: "An assistant's first call", links: { "See how to connect": "/connections" } },
  { name: "alerts", title: "Alerts", links: { "Set the webhook": "/admin/settings" } },
];

const BADGES: Readonly<Record<Step["state"], { tone: Tone; words: string }>> = {
  to_do: { tone: "neutral", words: "To do" },
  started: { tone: "info", words: "Started" },
  failing: { tone: "bad", words: "Needs attention" },
  done: { tone: "good", words: "Done" },
};

export const checklistSection: Section = {
  path: PATH,
  rank: 59,
  links: [{ label: "Set-up", path: PATH }],
  roles: ["admin"],
  homeOf: "admin",
  routes: new Hono<ConsoleEnv>().get("/", checklistPage),
};

async function checklistPage(c: ConsoleContext): Promise<Response> {
  const { session } = c.var;
  const checklist = await perform(session, showChecklist);
  const rows = GUIDES.map((guide) => ({ ...guide, ...checklist[guide.name] }));
  const done = rows.filter(({ state }) => state === "done").length;
  return page(
    c,
    { title: "Set-up", lead: `${done} of ${rows.length} steps done.` },
    <>
      {await partsAt("admin home", session)}
      <Card>
        <Table rows={rows} columns={columns(session.base)} />
      </Card>
    </>,
  );
}

function columns(base: string): TableColumn<Guide & Step>[] {
  return [
    {
      label: "Step",
      cell: ({ title, detail }) => (
        <>
          <strong>{title}</strong>
          <small>{detail}</small>
        </>
      ),
    },
    { label: "State", cell: ({ state }) => <Badge tone={BADGES[state].tone}>{BADGES[state].words}</Badge> },
    {
      label: "Action",
      cell: ({ links }) => (
        <div class="actions">
          {Object.entries(links).map(([words, path]) => (
            <a href={base + path}>{words}</a>
          ))}
        </div>
      ),
    },
  ];
}
