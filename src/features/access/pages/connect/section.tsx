import { Hono } from "hono";
import { Card, Empty, Notice } from "../../../../engine/pages/components.tsx";
import { type Refused, readForm, redirectSaying } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv, Section } from "../../../../engine/pages/session.ts";
import { COPY_SCRIPT } from "../../../../engine/pages/static.ts";
import { typedIn } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { STAFF_ROLES } from "../../../../kernel/roles.ts";
import { disconnect, listOwnConnections } from "../../operations/connections.ts";
import { listKeyRights } from "../../operations/own-keys.ts";
import { ConnectionTable, nameOf } from "./connection-table.tsx";
import { KeyForm, makeKey, rotate, showingKey } from "./own-keys.tsx";
import { SetUp } from "./set-up.tsx";

const PATH = "/connections";

export const connectionsSection: Section = {
  path: PATH,
  rank: 90,
  links: [{ label: "Connections", path: PATH }],
  roles: STAFF_ROLES,
  routes: new Hono<ConsoleEnv>()
    .get("/", (c) => connectionsPage(c))
    .post("/key", showingKey(connectionsPage, PATH, makeKey))
    .post("/rotate", showingKey(connectionsPage, PATH, rotate))
    .post("/disconnect", async (c) => {
      const { base } = c.var.session;
      const ended = await perform(c.var.session, disconnect, { id: (await readForm(c)).fields.id ?? "" });
      return redirectSaying(c, base + PATH, `${nameOf(ended)} is disconnected. Its next call is refused.`);
    }),
};

async function connectionsPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { services, base, roles } = c.var.session;
  const [connections, keyRights] = await Promise.all([
    perform(c.var.session, listOwnConnections),
    perform(c.var.session, listKeyRights),
  ]);
  const typed = typedIn("key", refused);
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
      refusal: refused?.refusal,
    },
    <>
      {isOnlyAdmin && (
        <Notice>
          The admin role has no tools. To connect an assistant, ask another admin for a second role.
        </Notice>
      )}
      <Card>
        <ConnectionTable
          rows={connections}
          action={`${base}${PATH}/disconnect`}
          rotate={`${base}${PATH}/rotate`}
          empty={empty}
        />
      </Card>
      <Card title="Connect an assistant">
        <SetUp origin={services.settings.BASE_URL} />
      </Card>
      {keyRights.length > 0 && (
        <Card title="Your own keys">
          <p class="muted">
            A key is for a script, or a client that cannot sign in. It can never do more than you can.
          </p>
          {keyRights.map((rights) => (
            <KeyForm
              path={base + PATH}
              rights={rights}
              typed={typed?.fields.role === rights.role ? typed : undefined}
            />
          ))}
        </Card>
      )}
    </>,
  );
}
