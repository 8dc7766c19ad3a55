import { Hono } from "hono";
import { Card, Empty, Notice } from "../../../../engine/pages/components.tsx";
import { readForm, redirectSaying } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv, Section } from "../../../../engine/pages/session.ts";
import { STAFF_ROLES } from "../../../../kernel/roles.ts";
import { disconnect, listOwnConnections } from "../../operations/connections.ts";
import { ConnectionTable, nameOf } from "./connection-table.tsx";
import { SetUp } from "./set-up.tsx";

const PATH = "/connections";

export const connectionsSection: Section = {
  path: PATH,
  links: [{ label: "Connections", path: PATH }],
  roles: STAFF_ROLES,
  routes: new Hono<ConsoleEnv>().get("/", connectionsPage).post("/disconnect", async (c) => {
    const { services, caller, base } = c.var.session;
    const ended = await disconnect(services, caller, (await readForm(c)).fields.id ?? "");
    return redirectSaying(c, base + PATH, `${nameOf(ended)} is disconnected. Its next call is refused.`);
  }),
};

async function connectionsPage(c: ConsoleContext): Promise<Response> {
  const { services, caller, base, signedIn } = c.var.session;
  const connections = await listOwnConnections(services, caller);
  const isOnlyAdmin = signedIn.grants.every(({ role }) => role === "admin");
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
      scripts: ["copy.js"],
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
