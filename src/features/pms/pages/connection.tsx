import { Hono } from "hono";
import { PMS_SYSTEMS } from "../../../connectors/pms/systems.ts";
import { Badge, Card, Facts, type Markup, Notice, Snippet } from "../../../engine/pages/components.tsx";
import { PostButton } from "../../../engine/pages/fields.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import type { Form, Refused } from "../../../engine/pages/forms.ts";
import type { ConsoleContext, ConsoleEnv, ConsoleSession, Section } from "../../../engine/pages/session.ts";
import { type Done, submit, typedIn } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { unavailable } from "../../../kernel/refusal.ts";
import { hotelPage } from "../../hotels/pages/index.ts";
import { systemNamed } from "../link.ts";
import { askForSync, connectPms, disconnectPms, listPms, setPosting } from "../operations.ts";
import { awaitSync, type PmsStatus } from "../status.ts";
import { ConnectForm, connectingFrom } from "./connect-form.tsx";
import { backlogOf, lastSyncOf, ONLY_FAKES, StateBadge } from "./overview.tsx";

export const connectionSection: Section = {
  path: "/admin/hotels",
  rank: 65,
  links: [],
  roles: ["admin"],
  routes: new Hono<ConsoleEnv>()
    .post("/:hotel/pms/connect/:system", submit(hotelPage, connect))
    .post("/:hotel/pms/sync", submit(hotelPage, syncNow))
    .post("/:hotel/pms/posting", submit(hotelPage, switchPosting))
    .post("/:hotel/pms/disconnect", submit(hotelPage, disconnect)),
};

async function connect(c: ConsoleContext, form: Form): Promise<Done> {
  const system = systemNamed(c.req.param("system") ?? "");
  const { name, warning } = await connectPms(c.var.session, {
    ...connectingFrom(form, system),
    property: c.req.param("hotel"),
  });
  return done(c, `Connected to ${name} in ${system.name}. ${warning ?? "Its stays are being loaded."}`);
}

async function syncNow(c: ConsoleContext): Promise<Done> {
  const property = c.req.param("hotel");
  const { asked_at } = await perform(c.var.session, askForSync, { property });
  const { ended, hotels } = await awaitSync(c.var.session, property, asked_at);
  if (!ended) return done(c, "The sync is still going. Open this page again in a minute.");
  const failure = hotels[0]?.last_error;
  if (failure) throw unavailable`The sync failed. ${failure.message}`;
  return done(c, "The sync has ended.");
}

async function switchPosting(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const asked = { property: c.req.param("hotel"), posting: fields.posting === "true" };
  const { posting } = await perform(c.var.session, setPosting, asked);
  return done(c, `Posting is ${posting ? "on" : "off"}.`);
}

async function disconnect(c: ConsoleContext): Promise<Done> {
  await perform(c.var.session, disconnectPms, { property: c.req.param("hotel") });
  return done(c, "Disconnected. The bookings stay as they were at the last sync.");
}

function done(c: ConsoleContext, message: string): Done {
  return { path: `/admin/hotels/${c.req.param("hotel")}`, message };
}

export async function connectionCard(
  session: ConsoleSession,
  refused?: Refused,
  hotelId?: string,
): Promise<Markup> {
  const { hotels } = await perform(session, listPms);
  const status = hotels.find(({ property }) => property === hotelId);
  const path = `${session.base}/admin/hotels/${hotelId}/pms`;
  return (
    <Card title="PMS" aside={status ? <StateBadge status={status} /> : <Badge>Not connected</Badge>}>
      <Notice tone="warn">{ONLY_FAKES}</Notice>
      {status ? (
        <Connected path={path} status={status} />
      ) : (
        <p class="muted">
          A connected hotel's bookings and folios arrive by themselves. Connecting tries the credentials
          first.
        </p>
      )}
      {PMS_SYSTEMS.filter(({ id }) => id === (status?.system ?? id)).map((system) => (
        <ConnectForm path={path} system={system} status={status} typed={typedIn(system.id, refused)} />
      ))}
    </Card>
  );
}

function Connected({ path, status }: { path: string; status: PmsStatus }): Markup {
  const { last_error, posting, unreadable } = status;
  return (
    <>
      {status.state === "revoked" && (
        <p>
          The PMS has refused the credentials, so nothing is synced or posted. Connect again, or put them
          right in the PMS and sync.
        </p>
      )}
      <Facts
        of={{
          System: systemNamed(status.system).name,
          "Hotel code": status.hotel_code,
          "Name in the PMS": status.name,
          "Its time zone": status.time_zone,
          "Its currency": status.currency,
          Posting: posting ? "On" : "Off",
          "Last sync": lastSyncOf(status),
          Backlog: backlogOf(status),
          "Last error": last_error ? `${last_error.message} (${showWhen(last_error.at)})` : "None",
          "Unreadable stays": unreadable.length > 0 && unreadable.join(", "),
        }}
      />
      <p class="muted">
        The PMS is asked for changes every minute. Its webhook can hurry that, at this address:
      </p>
      <Snippet text={status.webhook_url} label="the webhook address" />
      <div class="actions">
        <PostButton action={`${path}/sync`}>Sync now</PostButton>
        <PostButton action={`${path}/posting`} values={{ posting: String(!posting) }}>
          Turn posting {posting ? "off" : "on"}
        </PostButton>
        <PostButton
          action={`${path}/disconnect`}
          kind="danger"
          confirm="Syncing and posting stop, and the credentials are forgotten. The bookings stay."
        >
          Disconnect
        </PostButton>
      </div>
    </>
  );
}
