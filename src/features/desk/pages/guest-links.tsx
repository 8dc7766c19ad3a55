import { Hono } from "hono";
import { Badge, Card, Facts, type Markup, Notice, Snippet } from "../../../engine/pages/components.tsx";
import { PostButton } from "../../../engine/pages/fields.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import { redirectSaying } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import { COPY_SCRIPT } from "../../../engine/pages/static.ts";
import { createGuestLink, endGuestLinks } from "../../access/index.ts";
import { BOOKING_ROUTE, bookingPath } from "../../bookings/pages/index.ts";
import { QrCode } from "./qr-code.tsx";

export const guestLinkRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>()
  // Answers with the page itself: only this form's own token can show the code again.
  .post(`${BOOKING_ROUTE}/guest-link`, async (c) => {
    const { session } = c.var;
    const { property, booking_id } = c.req.param();
    const link = await useTool(session, createGuestLink, { property, booking_id });
    const back = (
      <a class="button" href={bookingPath(session.base, { property, booking_id })}>
        Back to the booking
      </a>
    );
    const lead = `For ${booking_id} only. It is shown once, and works for whoever has it.`;
    return page(
      c,
      { title: "Guest link", lead, actions: back, scripts: [COPY_SCRIPT] },
      <NewLink link={link} />,
    );
  })
  .post(`${BOOKING_ROUTE}/end-guest-links`, async (c) => {
    const { session } = c.var;
    const { property, booking_id } = c.req.param();
    await useTool(session, endGuestLinks, { property, booking_id });
    const message = "This stay's links are ended, and the assistants that used them are disconnected.";
    return redirectSaying(c, bookingPath(session.base, { property, booking_id }), message);
  });

export function GuestLinksCard({ path, live }: { path: string; live: number }): Markup {
  return (
    <Card title="Guest's assistant" aside={live > 0 && <Badge tone="good">{live} in force</Badge>}>
      <p class="muted">With a link, the guest's own assistant can see this stay and ask for services.</p>
      <div class="actions">
        <PostButton action={`${path}/guest-link`} kind="primary">
          Make guest link
        </PostButton>
        {live > 0 && (
          <PostButton
            action={`${path}/end-guest-links`}
            kind="danger"
            confirm="Every link for this stay stops working, and the assistants that used one are disconnected."
          >
            End all links
          </PostButton>
        )}
      </div>
    </Card>
  );
}

function NewLink({ link }: { link: ReturnType<typeof createGuestLink.output.view> }): Markup {
  return (
    <Card>
      <div class="guest-link">
        <QrCode text={link.url} label="QR code of the guest link" />
        <div class="stack">
          <h2>Let the guest scan it, or send the link</h2>
          {link.ends_early && (
            <Notice tone="warn">
              This link expires before the stay is over. Make a new one nearer the time.
            </Notice>
          )}
          <Snippet text={link.url} label="the link" />
          <Facts of={{ "Code to read out": <code>{link.code}</code>, Expires: showWhen(link.expires_at) }} />
        </div>
      </div>
    </Card>
  );
}
