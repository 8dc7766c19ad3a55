import type { Context, MiddlewareHandler } from "hono";
import { MINUTE_MS } from "../../kernel/dates.ts";
import { denied, invalid, Refusal } from "../../kernel/refusal.ts";
import { isBodyOver } from "../../kernel/streams.ts";
import { cookie, cookiesOf } from "./cookies.ts";

const MAX_FORM_BYTES = 64 * 1024;
const MAX_FLASH_CHARACTERS = 400;

/** A posted form. A blank field is absent. */
export interface Form {
  readonly fields: Readonly<Record<string, string | undefined>>;
  /** The values of checkboxes that share a name. */
  all(name: string): string[];
}

export async function readForm(c: Context): Promise<Form> {
  if (await isBodyOver(c, MAX_FORM_BYTES))
    throw invalid`The form is over the limit of ${MAX_FORM_BYTES / 1024} KiB.`;
  const form = new URLSearchParams(new TextDecoder().decode(await c.req.arrayBuffer()));
  const filled = [...form].filter(([, value]) => value.trim() !== "");
  return { fields: Object.fromEntries(filled), all: (name) => form.getAll(name) };
}

/** Browsers put Origin on every POST and no page can forge it, so forms need no token. */
export const refuseForgedPosts: MiddlewareHandler = (c, next) => {
  const isRead = c.req.method === "GET" || c.req.method === "HEAD";
  if (isRead || c.req.header("Origin") === new URL(c.req.url).origin) return next();
  throw denied`This form was not sent from the console's own page, so nothing was done.`;
};

/** Gives the refusal instead of throwing it, so that a page can show its form again with what was typed. */
export function orRefusal<Result>(attempt: Promise<Result>): Promise<Result | Refusal> {
  return attempt.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
}

/** Goes on to another page, which says what was done. A cookie carries the words, so no link can plant them. */
export function redirectSaying(c: Context, path: string, message: string): Response {
  const flash = message.slice(0, MAX_FLASH_CHARACTERS).toWellFormed();
  c.header("Set-Cookie", cookie(c.req.raw, "flash", flash, MINUTE_MS), { append: true });
  return c.redirect(path, 303);
}

export function takeFlash(c: Context): string | undefined {
  const message = cookiesOf(c.req.raw).get("flash");
  if (message !== undefined) c.header("Set-Cookie", cookie(c.req.raw, "flash", "", 0), { append: true });
  return message;
}

/** Where to go next, if it is a path on this server; else the console. */
export function localPath(next: string | undefined): string {
  return next !== undefined && /^\/(?!\/)[!-[\]-~]*$/.test(next) ? next : "/console";
}

export function signInPath(next: string, groupId?: string): string {
  return `/sign-in?${new URLSearchParams({ next, ...(groupId && { group: groupId }) })}`;
}

/** A form that was refused. Its page shows the cause, and the form again as it was typed. */
export interface Refused {
  readonly refusal: Refusal;
  readonly form: Form;
}
