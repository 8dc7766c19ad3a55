import { Hono } from "hono";
import { Card, Empty, Table, type TableColumn } from "../../../../engine/pages/components.tsx";
import { Field } from "../../../../engine/pages/fields.tsx";
import type { Form, Refused } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import { type ConsoleContext, type ConsoleEnv, partsAt } from "../../../../engine/pages/session.ts";
import { SettingsForm } from "../../../../engine/pages/settings-form.tsx";
import { type Done, submit } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { ROLE_NAMES } from "../../../../kernel/roles.ts";
import { listProperties, type PropertySummary } from "../../../hotels/index.ts";
import { addNewPerson, type ListedPerson, listPeople } from "../../operations/people.ts";
import { NewcomerFields, newcomerFrom, showHotels } from "./grant-fields.tsx";
import { personRoutes } from "./person.tsx";
import { PersonStatus } from "./person-status.tsx";

const MAX_SHOWN = 200;

export const peopleRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => peoplePage(c))
  .post("/add", submit(peoplePage, add))
  .route("/:person", personRoutes);

async function add(c: ConsoleContext, form: Form): Promise<Done> {
  const person = await perform(c.var.session, addNewPerson, newcomerFrom(form));
  return { path: `/admin/people/${person.id}`, message: `Saved ${person.email}.` };
}

async function peoplePage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { base } = c.var.session;
  const [{ people: everyone }, { properties: hotels }] = await Promise.all([
    perform(c.var.session, listPeople),
    perform(c.var.session, listProperties),
  ]);
  const query = c.req.query("q")?.trim() ?? "";
  const found = everyone.filter(({ name, email }) =>
    `${name ?? ""} ${email}`.toLowerCase().includes(query.toLowerCase()),
  );
  const empty = (
    <Empty title="Nobody matches">Try part of a name or an email, or add the person below.</Empty>
  );
  const actions = (
    <a class="button primary" href="#add">
      Add a person
    </a>
  );
  return page(
    c,
    {
      title: "People",
      lead: "Who may work here, in which role and at which hotels.",
      actions,
      refusal: refused?.refusal,
    },
    <>
      {await partsAt("admin home", c.var.session)}
      <Card>
        <form method="get" action={`${base}/admin/people`} class="actions">
          <Field label="Find by name or email" name="q" type="search" value={query} />
          <button type="submit">Find</button>
        </form>
        <Table rows={found.slice(0, MAX_SHOWN)} columns={columns(base, hotels)} empty={empty} />
        {found.length > MAX_SHOWN && (
          <p class="muted">{`The first ${MAX_SHOWN} of ${found.length}. Search to find the others.`}</p>
        )}
      </Card>
      <div id="add">
        <Card title="Add a person">
          <p class="muted">
            They can then use the company sign-in. Without one,{" "}
            <a href={`${base}/admin/invitations`}>invite them</a> instead.
          </p>
          <SettingsForm path={`${base}/admin/people`} name="add" button="Add person">
            <NewcomerFields hotels={hotels} typed={refused?.form} />
          </SettingsForm>
        </Card>
      </div>
    </>,
  );
}

function columns(base: string, hotels: readonly PropertySummary[]): TableColumn<ListedPerson>[] {
  return [
    {
      label: "Person",
      cell: ({ id, name, email }) => (
        <>
          <a href={`${base}/admin/people/${id}`}>{name ?? email}</a>
          {name && <small>{email}</small>}
        </>
      ),
    },
    {
      label: "Roles",
      cell: ({ grants }) =>
        grants.map(({ role, properties }) => (
          <p>
            {ROLE_NAMES[role]} <span class="muted">· {showHotels(properties, hotels)}</span>
          </p>
        )),
    },
    { label: "Status", cell: ({ state }) => <PersonStatus state={state} /> },
  ];
}
