import { env } from "cloudflare:workers";
import { startSignIn } from "../../../src/features/access/sign-in/sign-ins.ts";
import { People } from "../../../src/features/access/store/people.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { BASE_URL, send } from "./http.ts";
import { uniqueName } from "./names.ts";

/** Keeps cookies and follows redirects within the server. A page is `{status, path, location, html, text, headers}`. */
export function newBrowser(base = "") {
  const cookies = new Map();
  const keep = (setCookie) => {
    const [, name, value] = /^([^=]+)=([^;]*)/.exec(setCookie);
    if (value === "") cookies.delete(name);
    else cookies.set(name, value);
  };

  async function visit(path, { headers, ...init } = {}) {
    const Cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const response = await send(path, { ...init, headers: { Cookie, ...headers } });
    response.headers.getSetCookie().forEach(keep);
    const location = response.headers.get("Location");
    if (location?.startsWith("/")) return visit(location);
    const html = await response.text();
    const text = html.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");
    return { status: response.status, path, location, html, text, headers: response.headers };
  }

  // A path without a leading slash is below the group's console.
  const resolve = (path) => (path.startsWith("/") || path.startsWith("http") ? path : `${base}/${path}`);
  return {
    keep,
    visit,
    get: (path) => visit(resolve(path)),
    /** `form` is an object, a list of pairs or FormData. */
    post: (path, form = {}, headers = {}) =>
      visit(resolve(path), {
        method: "POST",
        body: form instanceof FormData ? form : new URLSearchParams(form),
        headers: { Origin: BASE_URL, ...headers },
      }),
  };
}

/** A browser signed in to a group's console, as a new person with this role unless an email is given. */
export async function atConsole(group, role, { email = `${uniqueName(role)}@example.com`, ...grant } = {}) {
  await group.api("POST", "/people", { email, role, ...grant });
  const services = servicesOf(env);
  const proof = {
    group: await services.directory.group(group.id),
    person: await new People(services.database(group.id)).byEmail(email),
    method: "passkey",
  };
  const browser = newBrowser(`/console/${group.id}`);
  browser.keep(await startSignIn(services, new Request(BASE_URL), proof));
  return { ...browser, email };
}

/** The first form on a page whose address ends in `/name`, with its hidden fields; undefined if there is none. */
export function formOn({ html }, name) {
  const [, action, inside] =
    new RegExp(`<form[^>]* action="([^"]*/${name})"(.*?)</form>`, "s").exec(html) ?? [];
  if (action === undefined) return undefined;
  const hidden = inside.matchAll(/<input type="hidden" name="([^"]*)" value="([^"]*)"/g);
  return { action, fields: Object.fromEntries([...hidden].map(([, field, value]) => [field, value])) };
}
