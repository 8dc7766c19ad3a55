// Erasing a guest and setting the retention period. Each shows what it would do before it does it.
import { Hono } from "hono";
import { Card, Facts, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { Field, PostButton } from "../../../engine/pages/fields.tsx";
import { showWord } from "../../../engine/pages/format.ts";
import { type Form, orRefusal, type Refused, readForm } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv, ConsoleSession, Pages } from "../../../engine/pages/session.ts";
import { SettingsForm } from "../../../engine/pages/settings-form.tsx";
import { type Done, numberFrom, submit, typedIn } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { eraseGuest } from "../operation.ts";
import { getRetention, MIN_RETENTION_DAYS, setRetention } from "../retention.ts";

const PATH = "/admin/privacy";

const routes = new Hono<ConsoleEnv>()
  .get("/", (c) => privacyPage(c))
  .post("/guest", preview("Erase this guest?", erasurePreview))
  .post("/erase", submit(privacyPage, erase))
  .post("/period", preview("Change how long data is kept?", periodPreview))
  .post("/keep", submit(privacyPage, keep));

export const pages: Pages = {
  sections: [{ path: PATH, rank: 72, links: [{ label: "Privacy", path: PATH }], roles: ["admin"], routes }],
};

async function privacyPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { session } = c.var;
  const path = session.base + PATH;
  const { days, bookings_due: due } = await perform(session, getRetention);
  const [guest, period] = [typedIn("guest", refused)?.fields, typedIn("period", refused)?.fields];
  return page(
    c,
    {
      title: "Privacy",
      lead: "Erase a guest, and choose how long personal data is kept.",
      refusal: refused?.refusal,
    },
    <>
      <Card title="Erase a guest">
        <SettingsForm path={path} name="guest" button="Preview the erasure">
          <Field
            label="Email"
            name="email"
            value={guest?.email}
            hint="Erases the guest at every hotel."
            autocomplete="off"
          />
          <Field
            label="Or a booking id"
            name="booking"
            value={guest?.booking}
            hint="Erases that booking alone."
            autocomplete="off"
          />
          <Field
            label="The booking's hotel id"
            name="property"
            value={guest?.property}
            hint="Only needed if two hotels share the booking id."
          />
        </SettingsForm>
      </Card>
      <Card title="How long personal data is kept">
        <p>
          {describePeriod(days)} {due > 0 && `Bookings still to be erased: ${due}.`}
        </p>
        <SettingsForm path={path} name="period" button="Preview the change">
          <Field
            label="Days after check-out"
            name="days"
            inputmode="numeric"
            value={period ? period.days : (days ?? "")}
            hint={`At least ${MIN_RETENTION_DAYS}. Leave it empty to erase nothing on a schedule.`}
          />
        </SettingsForm>
      </Card>
    </>,
  );
}

/** A POST, so that a guest's email is in no address or browser history. */
function preview(
  title: string,
  draw: (session: ConsoleSession, form: Form) => Promise<Markup>,
): (c: ConsoleContext) => Promise<Response> {
  return async (c) => {
    const { session } = c.var;
    const form = await readForm(c);
    const drawn = await orRefusal(draw(session, form));
    if (drawn instanceof Refusal) return privacyPage(c, { refusal: drawn, form });
    const actions = (
      <a class="button" href={session.base + PATH}>
        Cancel
      </a>
    );
    return page(c, { title, lead: "Nothing has been changed yet.", actions }, drawn);
  };
}

async function erasurePreview(session: ConsoleSession, form: Form): Promise<Markup> {
  const whom = whomIn(form);
  const report = await perform(session, eraseGuest, { ...whom, dry_run: true });
  const counts = Object.entries(report.rows).map(([table, count]) => [showWord(table), count]);
  return (
    <Card title={whom.email ?? `Booking ${whom.booking}`}>
      <div class="stack">
        <Facts
          of={{
            "Booking ids": report.bookings.join(", ") || null,
            ...Object.fromEntries(counts),
            "Mentions in other texts": report.mentions,
          }}
        />
        {report.kept_staff_identity && (
          <Notice>They are also staff, and keep that name, email and access.</Notice>
        )}
        {report.other_bookings > 0 && (
          <Notice tone="warn">
            Other bookings with the same email: {report.other_bookings}. Erase by email to include them.
          </Notice>
        )}
        <p>
          Amounts, dates and the audit log stay. The group's copilot conversations are deleted, and recent
          imports of guests' data can no longer be undone.
        </p>
        <PostButton
          action={`${session.base}${PATH}/erase`}
          values={whom}
          kind="danger"
          confirm="The guest's personal data is erased for good."
        >
          Erase this guest
        </PostButton>
      </div>
    </Card>
  );
}

async function periodPreview(session: ConsoleSession, { fields }: Form): Promise<Markup> {
  const { days, bookings_due: due } = await perform(session, setRetention, {
    days: numberFrom(fields.days),
    dry_run: true,
  });
  return (
    <Card title="After this change">
      <div class="stack">
        <p>{describePeriod(days)}</p>
        {due > 0 && (
          <Notice tone="warn">
            Bookings that are already past it: {due}. Erasing starts within the hour.
          </Notice>
        )}
        <PostButton
          action={`${session.base}${PATH}/keep`}
          values={{ days: days ?? "" }}
          kind={due > 0 ? "danger" : "primary"}
          confirm={due > 0 ? "The personal data of those bookings is erased for good." : undefined}
        >
          Save
        </PostButton>
      </div>
    </Card>
  );
}

async function erase(c: ConsoleContext, form: Form): Promise<Done> {
  const { bookings, mentions } = await perform(c.var.session, eraseGuest, whomIn(form));
  return {
    path: PATH,
    message: `The guest is erased. Bookings: ${bookings.length}. Mentions in other texts: ${mentions}.`,
  };
}

async function keep(c: ConsoleContext, { fields }: Form): Promise<Done> {
  await perform(c.var.session, setRetention, { days: numberFrom(fields.days) });
  return { path: PATH, message: "Saved." };
}

function whomIn({ fields: { email, booking, property } }: Form): Record<string, string> {
  return { ...(email && { email }), ...(booking && { booking }), ...(property && { property }) };
}

function describePeriod(days: number | null): string {
  if (days === null) return "Personal data is kept until you erase it.";
  return `Personal data is erased ${days} days after check-out.`;
}
