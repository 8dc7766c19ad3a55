import { type Context, Hono } from "hono";
import { Notice } from "../../../../engine/pages/components.tsx";
import { type Form, localPath, orRefusal, readForm, signInPath } from "../../../../engine/pages/forms.ts";
import { plainPage } from "../../../../engine/pages/layout.tsx";
import type { Services } from "../../../../engine/services.ts";
import { notFound, Refusal } from "../../../../kernel/refusal.ts";
import { type Attempt, attemptAt, purposeOf } from "../../sign-in/attempts.ts";
import { demoGroups, demoStaff, signInToDemo } from "../../sign-in/demo-sign-in.ts";
import { hasProvider, leaveForProvider, returnFromProvider } from "../../sign-in/oidc.ts";
import { promptForPasskey, signInWithPasskey } from "../../sign-in/passkeys.ts";
import { COMPANY_SIGN_IN_PATH } from "../../sign-in/provider-trial.ts";
import { invitationPage } from "./invite.tsx";
import { goOnSignedIn, goToProvider, lastGroup, sendPrompt } from "./replies.ts";
import { DemoPeople, GroupForm, Methods, PASSKEY_SCRIPT } from "./views.tsx";

type Step = (c: Context, attempt: Attempt, fields: Form["fields"]) => Promise<Response>;

/** Mounted at `/sign-in`. */
export function signInRoutes(services: Services): Hono {
  const attemptOf = async (c: Context): Promise<Attempt> =>
    (await attemptAt(services, c.req.raw, c.req.param("group") ?? "")) ?? Promise.reject(unknownGroup());

  /** A posted step. If it is refused, the group's page comes back with the reason and the same `next`. */
  const step =
    (run: Step) =>
    async (c: Context): Promise<Response> => {
      const attempt = await attemptOf(c);
      const { fields } = await readForm(c);
      const reply = await orRefusal(run(c, attempt, fields));
      return reply instanceof Refusal ? methodsPage(c, attempt, localPath(fields.next), reply) : reply;
    };

  return new Hono()
    .get("/", async (c) => {
      const next = localPath(c.req.query("next"));
      const groupId = c.req.query("group")?.trim().toLowerCase();
      if (!groupId) return groupPage(c, services, next);
      const attempt = await attemptAt(services, c.req.raw, groupId);
      return attempt ? methodsPage(c, attempt, next) : groupPage(c, services, next, unknownGroup());
    })
    .post(
      "/:group/demo",
      step(async (c, attempt, { person = "", next }) =>
        goOnSignedIn(c, attempt.group.groupId, await signInToDemo(attempt, person), next),
      ),
    )
    .post("/:group/passkey/options", async (c) => sendPrompt(c, await promptForPasskey(await attemptOf(c))))
    .post(
      "/:group/passkey",
      step(async (c, attempt, { answer = "", next }) =>
        goOnSignedIn(c, attempt.group.groupId, await signInWithPasskey(attempt, answer), next),
      ),
    )
    .post(
      "/:group/oidc",
      step(async (c, attempt, { next }) =>
        goToProvider(c, await leaveForProvider(attempt, { next: localPath(next) })),
      ),
    )
    .get("/:group/oidc/callback", async (c) => {
      const attempt = await attemptOf(c);
      const { groupId } = attempt.group;
      const { draft, invitation, next } = purposeOf(attempt, "oidc");
      // The console finishes a trial, since only a signed-in admin may.
      if (draft)
        return c.redirect(
          `/console/${groupId}${COMPANY_SIGN_IN_PATH}/tried${new URL(c.req.url).search}`,
          303,
        );
      const back = await orRefusal(returnFromProvider(attempt));
      if (!(back instanceof Refusal)) return goOnSignedIn(c, groupId, back.setCookie, next);
      return invitation
        ? invitationPage(c, attempt, invitation, back)
        : methodsPage(c, attempt, localPath(next), back);
    });
}

async function groupPage(c: Context, services: Services, next: string, refusal?: Refusal): Promise<Response> {
  const demos = await Promise.all(
    (await demoGroups(services)).map(async (group) => ({ group, staff: await demoStaff(services, group) })),
  );
  return plainPage(
    c,
    { title: "Sign in", lead: "For hotel staff. There are no passwords.", refusal },
    <>
      <GroupForm next={next} groupId={c.req.query("group") ?? lastGroup(c)} />
      {demos.map((demo) => (
        <DemoPeople {...demo} next={next} />
      ))}
    </>,
  );
}

async function methodsPage(c: Context, attempt: Attempt, next: string, refusal?: Refusal): Promise<Response> {
  const { services, group } = attempt;
  return plainPage(
    c,
    { title: "Sign in", lead: `Hotel group: ${group.groupId}`, refusal, scripts: [PASSKEY_SCRIPT] },
    <>
      {c.req.query("unsaved") && (
        <Notice tone="bad">Your sign-in had ended, so nothing was saved. Sign in, then do it again.</Notice>
      )}
      <Methods
        base={`/sign-in/${group.groupId}`}
        url={new URL(signInPath(next, group.groupId), c.req.url).href}
        next={next}
        passkey="get"
        hasProvider={await hasProvider(attempt)}
      />
      <DemoPeople group={group} staff={await demoStaff(services, group)} next={next} />
      <p class="muted">
        New here, or lost your passkey? Ask your admin. <a href={signInPath(next)}>Choose another group</a>
      </p>
    </>,
  );
}

function unknownGroup(): Refusal {
  return notFound`There is no hotel group with that id. Check the spelling, or ask your admin.`;
}
