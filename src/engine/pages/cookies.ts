import { generateCookie } from "hono/cookie";
import { parse } from "hono/utils/cookie";
import { SECOND_MS } from "../../kernel/dates.ts";

/** Cookies ignore ports, so local servers put theirs in the name. `__Host-` needs https in some browsers. */
function prefixFor(url: URL): string {
  return url.protocol === "https:" ? "__Host-hotel-tools." : `hotel-tools-${url.port}.`;
}

/** This server's cookies, by their names without the prefix. */
export function cookiesOf(request: Request): Map<string, string> {
  const prefix = prefixFor(new URL(request.url));
  const own = Object.entries(parse(request.headers.get("Cookie") ?? "")).filter(([name]) =>
    name.startsWith(prefix),
  );
  return new Map(own.map(([name, value]) => [name.slice(prefix.length), value]));
}

/** A Set-Cookie value. A lifetime of 0 removes the cookie. */
export function cookie(request: Request, name: string, value: string, lifetimeMs: number): string {
  const url = new URL(request.url);
  return generateCookie(prefixFor(url) + name, value, {
    path: "/",
    httpOnly: true,
    secure: url.protocol === "https:",
    // Not Strict: approval links and OAuth redirects arrive from other sites.
    sameSite: "Lax",
    maxAge: Math.floor(lifetimeMs / SECOND_MS),
  });
}
