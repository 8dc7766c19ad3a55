import type { Context, MiddlewareHandler } from "hono";
import { MINUTE_MS } from "../../kernel/dates.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import { newSecret } from "../../kernel/ids.ts";
import { denied, invalid, Refusal } from "../../kernel/refusal.ts";
import { isBodyOver } from "../../kernel/streams.ts";
import { cookie, cookiesOf } from "./cookies.ts";
import { Hidden } from "./fields.tsx";

const MAX_FORM_BYTES = 64 * 1024;
const MAX_FLASH_CHARACTERS = 400;

/** A posted form. Its fields are trimmed, and a blank one is absent. */
export interface Form {
  readonly fields: Readonly<Record<string, string | undefined>>;
  /** The values of checkboxes that share a name. */
  all(name: string): string[];
}

/** What `stampForms` added to a form. A script's own POST has neither. */
export interface Stamp {
  /** The same for each send of the same values from one drawing of a page. */
  readonly sendKey?: string | undefined;
  /** The page that the form is on. */
  readonly page?: string | undefined;
}

const posted = new WeakMap<Context, Promise<Form & Stamp>>();

/** The body is read once, however often this is called. */
export function readForm(c: Context): Promise<Form & Stamp> {
  const form = posted.get(c) ?? parseForm(c);
  posted.set(c, form);
  return form;
}

async function parseForm(c: Context): Promise<Form & Stamp> {
  if (await isBodyOver(c, MAX_FORM_BYTES))
    throw invalid`The form is over the limit of ${MAX_FORM_BYTES / 1024} KiB.`;
  const body = new TextDecoder().decode(await c.req.arrayBuffer());
  const form = new URLSearchParams(body);
  const filled = [...form]
    .map(([name, value]) => [name, value.trim()] as const)
    .filter(([, value]) => value !== "");
  const { form_token: token, form_page: page, ...fields } = Object.fromEntries(filled);
  const sendKey = token && keyedHash(token, "form", [c.req.path, body]);
  return { fields, all: (name) => form.getAll(name), sendKey, page };
}

export function isUpload(c: Context): boolean {
  return c.req.header("Content-Type")?.startsWith("multipart/") ?? false;
}

/** An upload is left to its own page, and a form that cannot be read to whoever reads it next. */
export async function stampOf(c: Context): Promise<Stamp> {
  if (c.req.method !== "POST" || isUpload(c)) return {};
  const form = await orRefusal(readForm(c));
  return form instanceof Refusal ? {} : form;
}

/** The page that was asked for, or that a posted form is on. */
export async function pageOf(c: Context): Promise<string | undefined> {
  const url = URL.parse((c.req.method === "POST" ? c.req.header("Referer") : c.req.url) ?? "");
  return (await stampOf(c)).page ?? (url ? url.pathname + url.search : undefined);
}

/** Gives every form of a page its token and its page's address, so that no page has to. */
export const stampForms: MiddlewareHandler = async (c, next) => {
  await next();
  if (!c.res.headers.get("Content-Type")?.startsWith("text/html")) return;
  const stamp = String(Hidden({ values: { form_token: newSecret(), form_page: (await pageOf(c)) ?? "" } }));
  const element = (form: Element): void => void form.append(stamp, { html: true });
  c.res = new HTMLRewriter().on('form[method="post"]', { element }).transform(c.res);
};

/** Browsers put Origin on every POST and no page can forge it, so no token has to prove where a form is from. */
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
  return takeCookie(c, "flash");
}

/** A redirect hides from the next page that a form led there, so a cookie tells it. */
export const noteSentForms: MiddlewareHandler = async (c, next) => {
  await next();
  if (c.req.method === "POST" && c.res.status === 303)
    c.header("Set-Cookie", cookie(c.req.raw, "sent", "1", MINUTE_MS), { append: true });
};

export function followsForm(c: Context): boolean {
  return takeCookie(c, "sent") !== undefined || c.req.method === "POST";
}

function takeCookie(c: Context, name: string): string | undefined {
  const value = cookiesOf(c.req.raw).get(name);
  if (value !== undefined) c.header("Set-Cookie", cookie(c.req.raw, name, "", 0), { append: true });
  return value;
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
