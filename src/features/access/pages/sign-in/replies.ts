import type { Context } from "hono";
import { cookie, cookiesOf } from "../../../../engine/pages/cookies.ts";
import { localPath } from "../../../../engine/pages/forms.ts";
import { DAY_MS } from "../../../../kernel/dates.ts";
import type { PasskeyPrompt } from "../../sign-in/passkeys.ts";

const GROUP_COOKIE = "last-group";

/** The group that this browser last signed in to, so that nobody types its id twice. */
export function lastGroup(c: Context): string | undefined {
  return cookiesOf(c.req.raw).get(GROUP_COOKIE);
}

export function goOnSignedIn(
  c: Context,
  groupId: string,
  setCookie: string,
  next: string | undefined,
): Response {
  c.header("Set-Cookie", setCookie, { append: true });
  c.header("Set-Cookie", cookie(c.req.raw, GROUP_COOKIE, groupId, 365 * DAY_MS), { append: true });
  return c.redirect(localPath(next), 303);
}

export function goToProvider(c: Context, { url, setCookie }: { url: string; setCookie: string }): Response {
  c.header("Set-Cookie", setCookie);
  return c.redirect(url, 303);
}

export function sendPrompt(c: Context, { options, setCookie }: PasskeyPrompt): Response {
  c.header("Set-Cookie", setCookie);
  return c.json(options);
}
