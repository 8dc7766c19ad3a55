import { Hono } from "hono";
import {
  Card,
  Empty,
  type Markup,
  Notice,
  Table,
  type TableColumn,
} from "../../../../engine/pages/components.tsx";
import { Hidden, PostButton } from "../../../../engine/pages/fields.tsx";
import type { Form, Refused } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv } from "../../../../engine/pages/session.ts";
import { SettingsForm } from "../../../../engine/pages/settings-form.tsx";
import { type Done, submit, typedIn } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { notFound } from "../../../../kernel/refusal.ts";
import { ROLE_NAMES } from "../../../../kernel/roles.ts";
import { listProperties, type PropertySummary } from "../../../hotels/index.ts";
import { endConnection, listConnections } from "../../operations/connections.ts";
import { listInvitations } from "../../operations/invitations.ts";
import {
  addPerson,
  disablePerson,
  enablePerson,
  listPeople,
  type PersonSummary,
  revokeRole,
} from "../../operations/people.ts";
import { ConnectionTable, nameOf } from "../connect/connection-table.tsx";
import { grantFrom, HotelChoices, RoleField, showHotels } from "./grant-fields.tsx";
import { PersonStatus } from "./person-status.tsx";
import { RemoveCard, remove } from "./remove-person.tsx";
import { waysInCard, waysInRoutes } from "./ways-in.tsx";

interface View {
  readonly path: string;
  readonly email: string;
  readonly person: PersonSummary;
  readonly hotels: readonly PropertySummary[];
  readonly isSelf: boolean;
}

export const personRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => personPage(c))
  .route("/", waysInRoutes(personPage))
  .post("/grant", submit(personPage, grant))
  .post("/revoke", submit(personPage, revoke))
  .post("/disable", submit(personPage, disable))
  .post("/enable", submit(personPage, enable))
  .post("/remove", submit(personPage, remove))
  .post("/disconnect", submit(personPage, disconnect));

async function grant(c: ConsoleContext, form: Form): Promise<Done> {
  const { id } = await perform(c.var.session, addPerson, {
    email: form.fields.email,
    ...grantFrom(form),
  });
  return backTo(id, "Saved the role. It holds from their next call.");
}

async function revoke(c: ConsoleContext, { fields: { email, role } }: Form): Promise<Done> {
  const { id } = await perform(c.var.session, revokeRole, { email, role });
  return backTo(id, "Removed the role, with its keys and connections.");
}

async function disable(c: ConsoleContext, { fields: { email } }: Form): Promise<Done> {
  const { id } = await perform(c.var.session, disablePerson, { email });
  return backTo(id, "Disabled. Their keys, connections and sign-ins have ended.");
}

async function enable(c: ConsoleContext, { fields: { email } }: Form): Promise<Done> {
  const { id } = await perform(c.var.session, enablePerson, { email });
  return backTo(id, "Enabled. They can sign in and connect again.");
}

async function disconnect(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const ended = await perform(c.var.session, endConnection, { id: fields.id ?? "" });
  return backTo(c.req.param("person") ?? "", `${nameOf(ended)} is disconnected.`);
}

function backTo(personId: string, message: string): Done {
  return { path: `/admin/people/${encodeURIComponent(personId)}`, message };
}

async function personPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { base, caller } = c.var.session;
  const [{ people }, { properties: hotels }, connections, { invitations }] = await Promise.all([
    perform(c.var.session, listPeople),
    perform(c.var.session, listProperties),
    perform(c.var.session, listConnections),
    perform(c.var.session, listInvitations),
  ]);
  const person = people.find(({ id }) => id === c.req.param("person"));
  if (!person?.email) throw notFound`This group has no such person.`;
  const { email } = person;
  const view = {
    path: `${base}/admin/people/${person.id}`,
    email,
    person,
    hotels,
    isSelf: person.id === caller.personId,
    hasRole: person.grants.some(({ role }) => role !== "guest"),
  };
  const invitation = invitations.find((made) => made.email === email && made.state === "open");
  const unconnected = (
    <Empty title="No assistant is connected">
      One appears here when they sign in from it. Someone new may need an{" "}
      <a href={`${base}/admin/invitations`}>invitation</a> first. Their keys are under{" "}
      <a href={`${base}/admin/keys`}>Keys</a>.
    </Empty>
  );
  return page(
    c,
    {
      title: person.name ?? email,
      lead: person.name && email,
      actions: !view.isSelf && <Switch {...view} />,
      refusal: refused?.refusal,
    },
    <>
      {view.isSelf && (
        <Notice>This is you. Only another admin or the operator can change your access.</Notice>
      )}
      {person.disabled && (
        <Notice tone="warn">This person is disabled: they can neither sign in nor call a tool.</Notice>
      )}
      <Card title="Roles" aside={<PersonStatus state={person.state} />}>
        <Roles {...view} />
        {invitation?.role && (
          <p>{`Invited as ${ROLE_NAMES[invitation.role]} · ${showHotels(invitation.properties, hotels)}. The role holds once they accept.`}</p>
        )}
      </Card>
      {!view.isSelf && !person.disabled && (
        <GrantForm {...view} typed={typedIn("grant", refused)} asked={c.req.query("role")} />
      )}
      {!person.disabled && (await waysInCard(c, view, refused))}
      <Card title="Connections">
        <ConnectionTable
          rows={connections.filter((held) => held.email === email)}
          action={`${view.path}/disconnect`}
          empty={unconnected}
        />
      </Card>
      {!view.isSelf && person.state !== "active" && <RemoveCard {...view} />}
    </>,
  );
}

function Switch({ path, email, person }: View): Markup {
  return person.disabled ? (
    <PostButton action={`${path}/enable`} values={{ email }} kind="primary">
      Enable
    </PostButton>
  ) : (
    <PostButton
      action={`${path}/disable`}
      values={{ email }}
      kind="danger"
      confirm="They are signed out, and their keys and connections end for good, even if you enable them again."
    >
      Disable and sign out
    </PostButton>
  );
}

function Roles({ path, email, person, hotels, isSelf }: View): Markup {
  const columns: TableColumn<PersonSummary["grants"][number]>[] = [
    { label: "Role", cell: ({ role }) => ROLE_NAMES[role] },
    { label: "Where", cell: ({ properties }) => showHotels(properties, hotels) },
  ];
  if (!isSelf) {
    columns.push({
      label: "Action",
      cell: ({ role }) => (
        <div class="actions">
          {!person.disabled && role !== "guest" && role !== "admin" && (
            <a href={`${path}?role=${role}#grant`}>
              Change hotels<span class="unseen"> for {ROLE_NAMES[role]}</span>
            </a>
          )}
          <PostButton
            action={`${path}/revoke`}
            values={{ email, role }}
            kind="danger"
            confirm="The keys and connections of this role end for good, even if you give the role back."
          >
            Remove<span class="unseen"> {ROLE_NAMES[role]}</span>
          </PostButton>
        </div>
      ),
    });
  }
  const empty = (
    <Empty title="No role">Without one they can neither open the console nor connect an assistant.</Empty>
  );
  return <Table rows={person.grants} columns={columns} empty={empty} />;
}

/** It opens on one held role with its hotels, and offers no other held role, whose hotels these ticks would replace. */
function GrantForm({
  path,
  email,
  person,
  hotels,
  typed,
  asked,
}: View & { typed: Form | undefined; asked: string | undefined }): Markup {
  const held = person.grants.filter(({ role }) => role !== "guest");
  const shown =
    held.find(({ role }) => role === (typed?.fields.role ?? asked)) ??
    held.find(({ role }) => role !== "admin") ??
    held[0];
  const others = held.filter((grant) => grant !== shown).map(({ role }) => role);
  return (
    <div id="grant">
      <Card title="Give a role, or change its hotels">
        <SettingsForm path={path} name="grant" button="Save role">
          <Hidden values={{ email }} />
          <div class="choices">
            <RoleField typed={typed} first={shown?.role} without={others} />
          </div>
          <HotelChoices hotels={hotels} typed={typed} today={shown?.properties} />
        </SettingsForm>
      </Card>
    </div>
  );
}
