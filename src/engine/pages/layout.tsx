import { type Context, Hono } from "hono";
import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import { HTTP_STATUS, type Refusal } from "../../kernel/refusal.ts";
import { ROLE_NAMES } from "../../kernel/roles.ts";
import { toRefusal } from "../pipeline/recorded.ts";
import { type Markup, Notice } from "./components.tsx";
import { followsForm, takeFlash } from "./forms.ts";
import { showProblems } from "./problems.tsx";
import type { ConsoleContext, ConsoleSession } from "./session.ts";
import { STYLESHEET, type StaticFile } from "./static.ts";

export interface PageOptions {
  readonly title: string;
  /** A sentence under the title. */
  readonly lead?: Child;
  /** Buttons or links beside the title. */
  readonly actions?: Child;
  /** Shown at the top. It also sets the page's HTTP status. */
  readonly refusal?: Refusal | undefined;
  readonly scripts?: readonly StaticFile[];
}

/** A page of the console, with its navigation. */
export function page(c: ConsoleContext, options: PageOptions, content: Child): Response | Promise<Response> {
  return respond(
    c,
    options,
    <div class="shell">
      <a class="skip" href="#main">
        Skip to content
      </a>
      <Sidebar session={c.var.session} path={c.req.path} />
      <Main options={options} flash={takeFlash(c)}>
        {content}
      </Main>
    </div>,
  );
}

/** A page for someone who may not be signed in: one centred panel. */
export function plainPage(c: Context, options: PageOptions, content: Child): Response | Promise<Response> {
  return respond(
    c,
    options,
    <div class="solo">
      <header>
        <Brand href="/" />
      </header>
      <Main options={options} flash={takeFlash(c)}>
        {content}
      </Main>
    </div>,
  );
}

/** A page for a guest, under the hotel's name. It leads nowhere that needs a sign-in. */
export function guestPage(
  c: Context,
  options: PageOptions & { readonly hotel?: string },
  content: Child,
): Response | Promise<Response> {
  return respond(
    c,
    options,
    <div class="solo guest">
      {options.hotel && <header class="brand">{options.hotel}</header>}
      <Main options={options} flash={undefined}>
        {content}
      </Main>
    </div>,
  );
}

/** Routes whose refusals are drawn as a guest's page. */
export function guestRoutes(): Hono {
  return new Hono().onError((error, c) =>
    guestPage(c, { title: "That did not work", refusal: toRefusal(error) }, null),
  );
}

async function respond(c: Context, options: PageOptions, body: Markup): Promise<Response> {
  const { title, refusal, scripts = [] } = options;
  const document = (
    <>
      {raw("<!doctype html>")}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{`${title} · Hotel tools`}</title>
          <link rel="icon" href="data:," />
          <link rel="stylesheet" href={STYLESHEET.path} />
          {scripts.map(({ path }) => (
            <script type="module" src={path} />
          ))}
        </head>
        <body class={followsForm(c) ? "follows-form" : undefined}>{body}</body>
      </html>
    </>
  );
  if (refusal === undefined) return c.html(document, 200);
  return showProblems(await c.html(document, HTTP_STATUS[refusal.code]), refusal, c.req.path);
}

function Main(props: { options: PageOptions; flash: string | undefined; children: Child }): Markup {
  const { title, lead, actions, refusal } = props.options;
  return (
    <main id="main">
      <div class="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </div>
      {props.flash && <Notice tone="good">{props.flash}</Notice>}
      {refusal && (
        <Notice tone="bad" id="refusal">
          {refusal.message}
        </Notice>
      )}
      {props.children}
    </main>
  );
}

function Brand({ href }: { href: string }): Markup {
  return (
    <a class="brand" href={href}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M3 19h18M5 16a7 7 0 0 1 14 0zM12 9V6M10 6h4" />
      </svg>
      Hotel tools
    </a>
  );
}

function Sidebar({ session, path }: { session: ConsoleSession; path: string }): Markup {
  const { base, sections, group } = session;
  const links = sections
    .flatMap((section) => section.links)
    .map((link) => ({ ...link, href: base + link.path }));
  const enclosing = links.filter(({ href }) => `${path}/`.startsWith(`${href}/`));
  const current = enclosing.toSorted((a, b) => b.href.length - a.href.length)[0];
  return (
    <header class="sidebar">
      <div>
        <Brand href={base} />
        <p class="group-name">{group.name}</p>
      </div>
      <nav aria-label="Console">
        {links.map((link) => (
          <a href={link.href} aria-current={link === current ? "page" : undefined}>
            {link.label}
          </a>
        ))}
      </nav>
      <SignedInAs session={session} />
    </header>
  );
}

function SignedInAs({ session: { base, personName, roles, caller } }: { session: ConsoleSession }): Markup {
  const otherRoles = roles.filter((role) => role !== caller.role);
  return (
    <div class="account">
      <p>
        <strong>{personName}</strong>
        <span>{ROLE_NAMES[caller.role]}</span>
      </p>
      {otherRoles.map((role) => (
        <form method="post" action={`${base}/role`}>
          <button type="submit" name="role" value={role}>
            Work as {ROLE_NAMES[role].toLowerCase()}
          </button>
        </form>
      ))}
      <form method="post" action={`${base}/sign-out`}>
        <button type="submit">Sign out</button>
      </form>
    </div>
  );
}
