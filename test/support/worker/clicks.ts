import { env } from "cloudflare:workers";
import { useTool } from "../../../src/engine/pages/session.ts";
import { callInConsole, refusalText } from "../../../src/engine/pipeline/call.ts";
import { retryStale } from "../../../src/engine/pipeline/recorded.ts";
import { consoleCallerOf } from "../../../src/features/access/callers.ts";
import { signInOf, startSignIn } from "../../../src/features/access/sign-in/sign-ins.ts";
import { People } from "../../../src/features/access/store/people.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { BASE_URL } from "./http.ts";

/** Signs a person in, to call tools as the console's pages do. `attempt` answers in the shape of an MCP result. */
export async function signedIn(group, email, role) {
  const services = servicesOf(env);
  const cookie = await startSignIn(services, new Request(BASE_URL), {
    group: await services.directory.group(group.id),
    person: await new People(services.database(group.id)).byEmail(email),
    method: "passkey",
  });
  const request = new Request(BASE_URL, { headers: { Cookie: cookie.split(";")[0] } });
  async function reread() {
    const signIn = await signInOf(services, request, group.id);
    const grant = signIn.grants.find((held) => held.role === role);
    return consoleCallerOf(signIn, grant, services);
  }
  const caller = await reread();

  return {
    id: caller.credentialId,
    call: (tool, args) => useTool({ services, caller, reread }, tool, args),
    async attempt(tool, args) {
      const click = (caller) => callInConsole(services, tool, { caller, args });
      const { result, refusal, receipt } = await retryStale(caller, reread, click);
      const _meta = receipt ? { "hotel-tools/receipt": receipt } : {};
      if (refusal) return { _meta, isError: true, content: [{ text: refusalText(refusal) }] };
      return { _meta, structuredContent: result };
    },
  };
}
