import type { Command } from "commander";
import { discoverIssuer } from "../../connectors/oidc-discovery.ts";
import { Refusal } from "../../kernel/refusal.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { bodyOf } from "../options.ts";
import { table } from "../output.ts";

type Provider = Readonly<{ issuer: string; client_id: string; redirect_uri: string }>;
type SetOptions = Readonly<{ issuer: string; clientId: string; check: boolean }>;

/** Not an option, which would show in the shell's history and the list of processes. */
const SECRET_VARIABLE = "HOTEL_TOOLS_OIDC_SECRET";

export function addOidcCommands(group: Command): void {
  const oidc = group.command("oidc").description("Manage a group's own OpenID Connect provider.");
  oidc
    .command("set <id>")
    .description(`Set a group's provider. The client secret goes in ${SECRET_VARIABLE}.`)
    .requiredOption("--issuer <url>", "the provider's issuer address")
    .requiredOption("--client-id <id>", "the client id that the provider gave this server")
    .option("--no-check", "do not check the issuer first, as when this machine cannot reach it")
    .action(action(set));
  oidc.command("show <id>").description("Show a group's provider, without its secret.").action(action(show));
  oidc
    .command("remove <id>")
    .description("Stop signing in through a group's provider.")
    .action(action(remove));
}

async function set({ args: [id = ""], options, api }: Invocation<SetOptions>): Promise<Outcome> {
  const { check, ...details } = options;
  const secret = process.env[SECRET_VARIABLE]?.trim();
  if (!secret) throw wrongUsage(`Put the client secret in the variable ${SECRET_VARIABLE}.`);
  if (check) await checkIssuer(details.issuer);
  const body = { ...bodyOf(details), client_secret: secret };
  const provider = await api().request<Provider>("PUT", groupPath(id, "oidc"), body);
  return {
    json: provider,
    text: `Set. Register this redirect URI at the provider: ${provider.redirect_uri}`,
  };
}

/** Whether an issuer on this machine will do is for the server to say. */
async function checkIssuer(issuer: string): Promise<void> {
  await discoverIssuer(issuer.trim(), { allowsLocal: true }).catch((error) => {
    throw error instanceof Refusal ? wrongUsage(`${error.message} Nothing was set.`) : error;
  });
}

async function show({ args: [id = ""], api }: Invocation<object>): Promise<Outcome> {
  const reply = await api().request<{ provider: Provider | null }>("GET", groupPath(id, "oidc"));
  return { json: reply, text: table(reply.provider ? [reply.provider] : [], "This group has no provider.") };
}

async function remove({ args: [id = ""], api }: Invocation<object>): Promise<Outcome> {
  const provider = await api().request<Provider>("DELETE", groupPath(id, "oidc"));
  return { json: provider, text: `Removed ${provider.issuer}. People without a passkey need an invitation.` };
}
