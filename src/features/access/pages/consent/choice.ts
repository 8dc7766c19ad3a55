import { cookiesOf } from "../../../../engine/pages/cookies.ts";
import type { Form } from "../../../../engine/pages/forms.ts";
import type { Services } from "../../../../engine/services.ts";
import { denied, invalid } from "../../../../kernel/refusal.ts";
import { consoleCallerOf } from "../../callers.ts";
import { findLinkedStay } from "../../guest-links/linked-stay.ts";
import type { ConnectionRef } from "../../oauth/revocation.ts";
import type { OAuth } from "../../oauth/server.ts";
import { connectGuest, connectStaff } from "../../operations/consent.ts";
import { signedInCaller, signInOf } from "../../sign-in/sign-ins.ts";

export interface ConsentServices {
  readonly services: Services;
  readonly oauth: OAuth;
}

/** Makes the connection that was chosen, under this label. The page's handle makes one, however often it is sent. */
export type Connect = (label: string) => Promise<ConnectionRef>;

export const STAY_COOKIE = "stay";

/** Checks the form against what the person holds now. It changes nothing, so a refusal can show the page again. */
export function readChoice(consent: ConsentServices, request: Request, form: Form): Promise<Connect> {
  return form.fields.role === "guest"
    ? guestChoice(consent, request, form)
    : staffChoice(consent.services, request, form);
}

async function guestChoice(consent: ConsentServices, request: Request, { fields }: Form): Promise<Connect> {
  const { services } = consent;
  const stay = await findLinkedStay(
    services,
    request,
    fields.code ?? cookiesOf(request).get(STAY_COOKIE) ?? "",
  );
  const access = { toolsets: services.catalogue.toolsetsOf("guest"), readOnly: "read_only" in fields };
  return async (label) => ({
    groupId: stay.group.groupId,
    connectionId: await connectGuest({ services, sendKey: fields.handle }, stay, { ...access, label }),
  });
}

async function staffChoice(services: Services, request: Request, { fields, all }: Form): Promise<Connect> {
  const signedIn = await signInOf(services, request, fields.group ?? "");
  const grant = signedIn?.grants.find(({ role }) => role === fields.role && role !== "admin");
  if (!signedIn || !grant) throw denied`You are not signed in with that role, so nothing was connected.`;
  const caller = consoleCallerOf(signedIn, grant, services);
  const ticked = all("toolsets");
  if (ticked.length === 0 || ticked.some((toolset) => !caller.toolsets.includes(toolset))) {
    throw invalid`Choose at least one toolset, from: ${caller.toolsets.join(", ")}.`;
  }
  const toolsets = caller.toolsets.filter((toolset) => ticked.includes(toolset));
  const ticket = { groupId: caller.groupId, role: grant.role, secretHash: signedIn.signIn.secretHash };
  const requester = {
    services,
    caller,
    reread: () => signedInCaller(services, ticket),
    sendKey: fields.handle,
  };
  return async (label) => ({
    groupId: caller.groupId,
    connectionId: await connectStaff(requester, { label, toolsets, readOnly: "read_only" in fields }),
  });
}
