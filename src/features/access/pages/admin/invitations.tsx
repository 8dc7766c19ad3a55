import { Hono } from "hono";
import {
  Badge,
  Card,
  Empty,
  type Markup,
  Snippet,
  Table,
  type TableColumn,
} from "../../../../engine/pages/components.tsx";
import { PostButton } from "../../../../engine/pages/fields.tsx";
import { showWhen } from "../../../../engine/pages/format.ts";
import { type Form, orRefusal, type Refused, readForm } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv } from "../../../../engine/pages/session.ts";
import { SettingsForm } from "../../../../engine/pages/settings-form.tsx";
import { COPY_SCRIPT } from "../../../../engine/pages/static.ts";
import { type Done, submit, typedIn } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { Refusal } from "../../../../kernel/refusal.ts";
import { ROLE_NAMES } from "../../../../kernel/roles.ts";
import { listProperties, type PropertySummary } from "../../../hotels/index.ts";
import {
  type InvitationSummary,
  type IssuedInvitation,
  invitePerson,
  listInvitations,
  revokeInvitation,
} from "../../operations/invitations.ts";
import { NewcomerFields, newcomerFrom, showHotels } from "./grant-fields.tsx";

export const invitationsRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => invitationsPage(c))
  .post("/invite", async (c) => {
    const form = await readForm(c);
    const outcome = await orRefusal(invite(c, form));
    // No redirect: the link is shown in this one reply and kept nowhere.
    return outcome instanceof Refusal ? invitationsPage(c, { refusal: outcome, form }) : linkPage(c, outcome);
  })
  .post("/:invitation/revoke", submit(invitationsPage, revoke));

async function invite(c: ConsoleContext, form: Form): Promise<IssuedInvitation> {
  return perform(c.var.session, invitePerson, newcomerFrom(form));
}

async function revoke(c: ConsoleContext): Promise<Done> {
  const { email, role } = await perform(c.var.session, revokeInvitation, {
    invitation: c.req.param("invitation"),
  });
  return {
    path: "/admin/invitations",
    message: `The link for ${email} no longer works${role ? ", and gave them no role." : ". Their role stays until you remove it under People."}`,
  };
}

async function linkPage(c: ConsoleContext, { email, url, expires_at }: IssuedInvitation): Promise<Response> {
  return page(
    c,
    {
      title: "The invitation is ready",
      lead: "Copy the link now: it is shown only this once.",
      scripts: [COPY_SCRIPT],
    },
    <Card title={`Send this to ${email}`}>
      <Snippet text={url} label="the invitation link" />
      <p class="muted">
        It works once and expires {showWhen(expires_at)}. Whoever opens it becomes this person, so send it to
        nobody else.
      </p>
      <p>
        <a href={`${c.var.session.base}/admin/invitations`}>Back to invitations</a>
      </p>
    </Card>,
  );
}

async function invitationsPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const path = `${c.var.session.base}/admin/invitations`;
  const [{ invitations }, { properties: hotels }] = await Promise.all([
    perform(c.var.session, listInvitations),
    perform(c.var.session, listProperties),
  ]);
  const empty = <Empty title="No open invitations">A link waits here until it is used or revoked.</Empty>;
  return page(
    c,
    {
      title: "Invitations",
      lead: "A one-time link lets someone set up their sign-in, with no password.",
      refusal: refused?.refusal,
    },
    <>
      <Card title="Invite someone">
        <SettingsForm path={path} name="invite" button="Make the link">
          <NewcomerFields hotels={hotels} typed={typedIn("invite", refused)} />
        </SettingsForm>
      </Card>
      <Card title="Not yet used">
        <Table rows={invitations} columns={columns(path, hotels)} empty={empty} />
      </Card>
    </>,
  );
}

function Expiry({ of: { state, expires_at } }: { of: InvitationSummary }): Markup {
  if (state === "open") return <time datetime={expires_at}>{showWhen(expires_at)}</time>;
  return state === "expired" ? (
    <Badge tone="warn">Expired</Badge>
  ) : (
    <Badge>Ended: they already have access</Badge>
  );
}

function columns(path: string, hotels: readonly PropertySummary[]): TableColumn<InvitationSummary>[] {
  return [
    {
      label: "Person",
      cell: ({ name, email }) => (
        <>
          {name ?? email}
          {name && <small>{email}</small>}
        </>
      ),
    },
    {
      label: "Invited as",
      cell: ({ role, properties }) =>
        role ? `${ROLE_NAMES[role]} · ${showHotels(properties, hotels)}` : "The roles they hold",
    },
    { label: "Made", cell: (invitation) => showWhen(invitation.created_at) },
    {
      label: "Expires",
      cell: (invitation) => <Expiry of={invitation} />,
    },
    {
      label: "Action",
      cell: ({ id, email }) => (
        <PostButton
          action={`${path}/${id}/revoke`}
          kind="danger"
          confirm="The link stops working, and cannot be brought back."
        >
          Revoke<span class="unseen"> the link for {email}</span>
        </PostButton>
      ),
    },
  ];
}
