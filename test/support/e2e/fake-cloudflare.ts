// Cloudflare's API as wrangler reads it, and its JSON resolver, over the stand-in's account.
import { answering } from "./loopback.ts";

const found = (result) => [200, { success: true, errors: [], result }];
const refused = (status, code, message) => [
  status,
  { success: false, errors: [{ code, message }], result: null },
];

function resolve(dns, query) {
  const record = dns[query.get("name")];
  if (record === undefined) return { Status: 3 };
  if (record === "SERVFAIL") return { Status: 2 };
  return { Status: 0, ...(record === query.get("type") && { Answer: [{ name: query.get("name") }] }) };
}

export function fakeCloudflare(readAccount) {
  return answering(({ url, headers }) => {
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    const { dns, isTokenRefused, subdomain, domains, config } = readAccount();
    if (pathname === "/dns-query") return [200, resolve(dns, searchParams)];
    if (isTokenRefused || headers.authorization !== "Bearer stand-in-token")
      return refused(403, 10_000, "Authentication error");
    switch (pathname.replace("/accounts/account-1/workers/", "")) {
      case "subdomain":
        return subdomain ? found({ subdomain }) : refused(404, 10_007, "No subdomain");
      case "domains/records":
        return found(domains.map((hostname) => ({ hostname, service: searchParams.get("service") })));
      case "scripts/hotel-tools-mcp/settings":
        return found({
          bindings: [
            ...Object.entries(config.vars).map(([name, text]) => ({ type: "plain_text", name, text })),
            ...(config.r2_buckets ?? []).map(({ binding, ...bucket }) => ({
              type: "r2_bucket",
              name: binding,
              ...bucket,
            })),
          ],
        });
      default:
        return refused(404, 7003, "No route for that URI");
    }
  });
}
