import type { Context } from "hono";
import { Card, Snippet } from "../../../../engine/pages/components.tsx";
import { cookie } from "../../../../engine/pages/cookies.ts";
import { showWhen } from "../../../../engine/pages/format.ts";
import { orRefusal } from "../../../../engine/pages/forms.ts";
import { plainPage } from "../../../../engine/pages/layout.tsx";
import { COPY_SCRIPT } from "../../../../engine/pages/static.ts";
import { HOUR_MS } from "../../../../kernel/dates.ts";
import { Refusal } from "../../../../kernel/refusal.ts";
import { findLinkedStay } from "../../guest-links/linked-stay.ts";
import { plainGuestCode } from "../../guest-links/rules.ts";
import { type ConsentServices, STAY_COOKIE } from "./choice.ts";

/** Where a guest's link or QR code leads. Opening it uses nothing up, since mail scanners open links too. */
export async function stayPage(c: Context, consent: ConsentServices, typed: string): Promise<Response> {
  const request = c.req.raw;
  const stay = await orRefusal(findLinkedStay(consent.services, request, typed));
  if (stay instanceof Refusal) return plainPage(c, { title: "Your stay", refusal: stay }, null);

  const code = plainGuestCode(typed);
  // Short, because the browser may be the lobby's.
  c.header("Set-Cookie", cookie(request, STAY_COOKIE, code, HOUR_MS));
  const { link, hotelName } = stay;
  const lead = `Ask your own AI assistant about booking ${link.bookingId}. This link ends ${showWhen(link.expiresAt)}.`;
  return plainPage(
    c,
    { title: `Your stay at ${hotelName}`, lead, scripts: [COPY_SCRIPT] },
    <>
      <Card title="1. Add the hotel to your assistant">
        <p>
          In Claude, ChatGPT or another assistant, open the settings and add a connector with this address.
        </p>
        <Snippet label="the address" text={consent.oauth.resourceFor(request)} />
      </Card>
      <Card title="2. Allow it">
        <p>
          Your assistant opens a page of ours. Choose “Allow as guest”. If it asks for a code, give this one.
        </p>
        <Snippet label="the code" text={code.replace(/(.{4})(?=.)/g, "$1-")} />
        <p class="muted">Anyone with this link or code can act for your stay, so keep it to your party.</p>
      </Card>
    </>,
  );
}
