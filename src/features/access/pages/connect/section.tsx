import { Hono } from "hono";
import { Card, Empty, Notice } from "../../../../engine/pages/components.tsx";
import { readForm, redirectSaying } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv, Section } from "../../../../engine/pages/session.ts";
import { COPY_SCRIPT } from "../../../../engine/pages/static.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { STAFF_ROLES } from "../../../../kernel/roles.ts";
import { disconnect, listOwnConnections } from "../../operations/connections.ts";
import { ConnectionTable, nameOf } from "./connection-table.tsx";
import { SetUp } from "./set-up.tsx";

const PATH = "/connections";

export const connectionsSection: Section = {
  path: PATH,
  rank: 90,
  links: [{ label: "Connections", path: PATH }],
  roles: STAFF_ROLES,
  routes: new Hono<ConsoleEnv>().get("/", connectionsPage).post("/disconnect", async (c) => {
    const { base } = c.var.session;
    const ended = await perform(c.var.session, disconnect, { id: (await readForm(c)).fields.id ?? "" });
    return redirectSaying(c, base + PATH, `${nameOf(ended)} is disconnected. Its next call is refused.`);
  }),
};

async function connectionsPage(c: ConsoleContext): Promise<Response> {
  const { services, base, roles } = c.var.session;
  const connections = await perform(c.var.session, listOwnConnections);
  const isOnlyAdmin = roles.every((role) => role === "admin");
  const empty = (
    <Empty title="Nothing is connected yet">
      Set up your assistant below. It appears here once you have signed in from it.
    </Empty>
  );
  return page(
    c,
    {
      title: "Your connections",
      lead: "The assistants and keys that work under your name.",
      scripts: [COPY_SCRIPT],
    },
    <>
      {isOnlyAdmin && (
        <Notice>
          The admin role has no tools. To connect an assistant, ask another admin for a second role.
        </Notice>
      )}
      <Card>
        <ConnectionTable rows={connections} action={`${base}${PATH}/disconnect`} empty={empty} />
      </Card>
      <Card title="Connect an assistant">
        <SetUp origin={services.settings.BASE_URL} />
      </Card>
    </>,
  );
}
