import { type Context, Hono } from "hono";
import { orRefusal, readForm } from "../../../../engine/pages/forms.ts";
import { plainPage } from "../../../../engine/pages/layout.tsx";
import type { Services } from "../../../../engine/services.ts";
import { Refusal } from "../../../../kernel/refusal.ts";
import { readInvitationToken } from "../../sign-in/addresses.ts";
import { type Attempt, attemptAt } from "../../sign-in/attempts.ts";
import { openInvitation, unusableInvitation } from "../../sign-in/invitations.ts";
import { hasProvider, leaveForProvider } from "../../sign-in/oidc.ts";
import { createPasskey, promptToCreatePasskey } from "../../sign-in/passkeys.ts";
import { goOnSignedIn, goToProvider, sendPrompt } from "./replies.ts";
import { Methods, PASSKEY_SCRIPT } from "./views.tsx";

interface InviteEnv {
  Variables: { attempt: Attempt; token: string; home: string };
}

/** Mounted at `/invite/:token`. */
export function inviteRoutes(services: Services): Hono<InviteEnv> {
  return new Hono<InviteEnv>()
    .use(async (c, next) => {
      const token = c.req.param("token") ?? "";
      const attempt = await attemptAt(services, c.req.raw, readInvitationToken(token).groupId);
      if (attempt === undefined) throw unusableInvitation();
      c.set("attempt", attempt);
      c.set("token", token);
      c.set("home", `/console/${attempt.group.groupId}`);
      await next();
    })
    .get("/", (c) => invitationPage(c, c.var.attempt, c.var.token))
    .post("/passkey/options", async (c) =>
      sendPrompt(c, await promptToCreatePasskey(c.var.attempt, c.var.token)),
    )
    .post("/passkey", async (c) => {
      const { attempt, token, home } = c.var;
      const { answer = "" } = (await readForm(c)).fields;
      const setCookie = await orRefusal(createPasskey(attempt, token, answer));
      if (setCookie instanceof Refusal) return invitationPage(c, attempt, token, setCookie);
      return goOnSignedIn(c, attempt.group.groupId, setCookie, home);
    })
    .post("/oidc", async (c) => {
      const { attempt, token, home } = c.var;
      await openInvitation(attempt, token);
      const departure = await orRefusal(leaveForProvider(attempt, { invitation: token, next: home }));
      return departure instanceof Refusal
        ? invitationPage(c, attempt, token, departure)
        : goToProvider(c, departure);
    });
}

export async function invitationPage(
  c: Context,
  attempt: Attempt,
  token: string,
  refusal?: Refusal,
): Promise<Response> {
  const { person } = await openInvitation(attempt, token);
  const base = `/invite/${token}`;
  return plainPage(
    c,
    {
      title: `Join ${attempt.group.name}`,
      lead: `This invitation is for ${person.email}, and works once.`,
      refusal,
      scripts: [PASSKEY_SCRIPT],
    },
    <>
      <Methods
        base={base}
        url={new URL(base, c.req.url).href}
        next={`/console/${attempt.group.groupId}`}
        passkey="create"
        hasProvider={await hasProvider(attempt)}
      />
      <p class="muted">
        A passkey signs you in with your fingerprint, face or PIN. Keep it on your own phone or computer, not
        on a shared one. Your hotel group's id is <strong>{attempt.group.groupId}</strong>.
      </p>
    </>,
  );
}
