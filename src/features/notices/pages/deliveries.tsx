import { Hono } from "hono";
import type { Child } from "hono/jsx";
import { Effects } from "../../../engine/outbox/store.ts";
import { Badge, Card, Empty, Notice, Table, type TableColumn } from "../../../engine/pages/components.tsx";
import { PostButton } from "../../../engine/pages/fields.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import type { Refused } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv, ConsoleSession, Section } from "../../../engine/pages/session.ts";
import { type Done, submit } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { type Delivery, dismissDelivery, listDeliveries, retryDelivery } from "../operations/deliveries.ts";

const PATH = "/admin/deliveries";

export const deliveriesSection: Section = {
  path: PATH,
  rank: 75,
  links: [{ label: "Deliveries", path: PATH }],
  roles: ["admin"],
  routes: new Hono<ConsoleEnv>()
    .get("/", (c) => deliveriesPage(c))
    .post("/:delivery/retry", submit(deliveriesPage, retry))
    .post("/:delivery/dismiss", submit(deliveriesPage, dismiss)),
};

async function retry(c: ConsoleContext): Promise<Done> {
  await perform(c.var.session, retryDelivery, { delivery: c.req.param("delivery") });
  return { path: PATH, message: "It is being tried again." };
}

async function dismiss(c: ConsoleContext): Promise<Done> {
  await perform(c.var.session, dismissDelivery, { delivery: c.req.param("delivery") });
  return { path: PATH, message: "Dismissed. It will not be sent." };
}

/** For the pages that an admin opens anyway. */
export async function failedDeliveries({ services, group, base }: ConsoleSession): Promise<Child> {
  const [first] = await new Effects(services.database(group.groupId)).list(1);
  if (!first?.failure) return null;
  return (
    <Notice tone="warn">
      Something could not be delivered. <a href={base + PATH}>See what, and why.</a>
    </Notice>
  );
}

async function deliveriesPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { deliveries } = await perform(c.var.session, listDeliveries);
  const lead = "What has not reached another system yet. Each is tried for 24 hours, and then waits for you.";
  const columns: TableColumn<Delivery>[] = [
    {
      label: "What",
      cell: ({ what, queued_at }) => (
        <>
          {what}
          <small>Queued {showWhen(queued_at)}</small>
        </>
      ),
    },
    {
      label: "Status",
      cell: ({ status }) =>
        status === "failed" ? <Badge tone="bad">Failed</Badge> : <Badge tone="warn">Being tried</Badge>,
    },
    {
      label: "Cause",
      cell: ({ last_failure, next_try_at }) => (
        <>
          {last_failure}
          <small>{next_try_at && `Next try ${showWhen(next_try_at)}`}</small>
        </>
      ),
    },
    {
      label: "Actions",
      cell: ({ id, status }) =>
        status === "failed" && (
          <div class="actions">
            <PostButton action={`${c.var.session.base}${PATH}/${id}/retry`}>Try again</PostButton>
            <PostButton
              action={`${c.var.session.base}${PATH}/${id}/dismiss`}
              confirm="It will never be sent."
            >
              Dismiss
            </PostButton>
          </div>
        ),
    },
  ];
  const empty = (
    <Empty title="Everything has been delivered">
      Notices and checkpoints that cannot be delivered appear here.
    </Empty>
  );
  return page(
    c,
    { title: "Deliveries", lead, refusal: refused?.refusal },
    <Card>
      <Table rows={deliveries} columns={columns} empty={empty} />
    </Card>,
  );
}
