import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { emailField, nameField, slugField } from "../../kernel/fields.ts";
import { validate } from "../../kernel/validate.ts";
import { AdminApi, privateOrigin } from "../api.ts";
import type { Invocation, Outcome } from "../command.ts";
import { Failure, wrongUsage } from "../failure.ts";
import { progress } from "../output.ts";
import { PACKAGED_POLICY } from "../package-root.ts";
import { buildPolicyAssets, type Place } from "../policy-folder.ts";
import { unmatchedFolders } from "../policy-places.ts";
import { offerSetUp } from "../set-up-link.ts";
import { newHexKey, newOperatorKey, readAssignments, type Variables } from "../variables.ts";
import { CloudflareAccount } from "./account.ts";
import { requireFreeDomains, requireSubdomain } from "./addresses.ts";
import { type Deployment, DeploymentFolder, type Resources, variablesOf } from "./deployment.ts";
import { inviteFirstAdmin, untilAnswering } from "./first-use.ts";
import { plainSettings, requirePublic, requireSafe, splitSecrets } from "./settings.ts";

export interface DeployOptions {
  readonly name: string;
  readonly demo?: boolean;
  readonly group?: string;
  readonly groupName?: string;
  readonly admin?: string;
  readonly policy?: string;
  readonly var?: readonly string[];
  readonly jurisdiction?: string;
  readonly takeHostname?: readonly string[];
  readonly dryRun?: boolean;
  readonly rotateOperatorKey?: boolean;
  readonly rotateSigningKey?: boolean;
}

const names = z.object({
  name: slugField,
  group: slugField.optional(),
  groupName: nameField.optional(),
  admin: emailField.optional(),
});

/** All that can be checked on this machine is checked before the account is touched. */
export async function deploy({ options, state, url }: Invocation<DeployOptions>): Promise<Outcome> {
  validate(names, options);
  requirePublic("--url", url ?? "");
  const folder = new DeploymentFolder(state, options.name);
  const { plain, secrets } = splitSecrets(readAssignments(options.var ?? []));
  const kept = folder.read();
  const local = planned(options, url, plain, kept);
  // Until the account has been asked, a live copilot is taken to have its key from an earlier run.
  requireSafe(
    allSettings(local, secrets, local.variables.COPILOT_MODE === "live" ? ["ANTHROPIC_API_KEY"] : []),
  );
  const places = await buildIndexes(options, folder);
  folder.writeConfig(local);
  const account = new CloudflareAccount(folder.root);
  if (options.dryRun) {
    await account.upload({}, ["--dry-run", "--outdir", join(folder.root, "bundle")]);
    const text = `${options.name} builds, and its settings are safe. Nothing was sent. The config is in ${folder.root}.`;
    return { json: { name: options.name, deployment: local.kind, dry_run: true }, text };
  }

  const lookups = await account.signIn();
  const uploaded = await account.secretNames();
  const isNew = uploaded === null;
  if (!isNew && kept === undefined) requireToAdopt(options, local);
  if (isNew && local.kind === "real" && options.group === undefined) {
    throw wrongUsage("A first deployment needs --group and --admin, or --demo.");
  }
  // The Worker knows its own settings better than this machine, which may not have made the last change.
  const live = isNew ? {} : await lookups.variablesOf(options.name);
  const wanted = {
    ...local,
    url: url === undefined && live.BASE_URL ? privateOrigin(live.BASE_URL) : local.url,
    variables: { ...local.variables, ...plainSettings(live), ...plain },
  };
  requireSafe(allSettings(wanted, secrets, uploaded ?? []));
  if (isNew || wanted.url === undefined) await requireSubdomain(lookups);
  const attached = isNew ? [] : await lookups.domainsOf(options.name);
  await requireFreeDomains(wanted, attached, options.takeHostname ?? []);
  if (isNew) progress("This needs the Workers Paid plan. The free plan's limits are too low for it.");

  const ownKeys = keysToUpload(options, wanted, uploaded ?? []);
  // A Worker keeps the bucket that it has, since part of its log may be nowhere else.
  const bound = isNew ? undefined : await lookups.archiveOf(options.name);
  const bucket = bound ?? (await account.bucket(`${options.name}-archive`, options.jurisdiction));
  const released = await release(account, folder, wanted, { ...options, bucket }, { ...secrets, ...ownKeys });
  const outcome = await open(released, folder, options);
  const api = new AdminApi(released.url, released.operator_key);
  for (const warning of await unmatchedFolders(api, places)) progress(warning);
  return outcome;
}

/** All that the Worker will see. */
function allSettings(deployment: Deployment, secrets: Variables, uploaded: readonly string[]): Variables {
  return {
    ...variablesOf(deployment),
    ...(uploaded.includes("ANTHROPIC_API_KEY") && { ANTHROPIC_API_KEY: "uploaded" }),
    OPERATOR_KEY: deployment.operator_key,
    ...secrets,
  };
}

/** A key that is there stays, so that an old copy on this machine cannot undo a rotation made from another. */
function keysToUpload(options: DeployOptions, wanted: Deployment, uploaded: readonly string[]): Variables {
  const needsOperatorKey = options.rotateOperatorKey || !uploaded.includes("OPERATOR_KEY");
  const needsSigningKey = options.rotateSigningKey || !uploaded.includes("AUDIT_SIGNING_KEY");
  return {
    ...(needsOperatorKey && { OPERATOR_KEY: wanted.operator_key }),
    ...(needsSigningKey && { AUDIT_SIGNING_KEY: newHexKey() }),
    ...(!uploaded.includes("CREDENTIALS_KEY") && { CREDENTIALS_KEY: newHexKey() }),
  };
}

function planned(
  options: DeployOptions,
  url: string | undefined,
  plain: Variables,
  kept: Deployment | undefined,
): Deployment {
  const kind = options.demo ? "demo" : "real";
  if (kept && kept.kind !== kind) throw otherKind(options.name, kept.kind);
  if ((options.group === undefined) !== (options.admin === undefined))
    throw wrongUsage("Give --group and --admin together.");
  if (options.demo && options.group !== undefined)
    throw wrongUsage("A demo has no group of your own, and no admin.");
  const known = process.env.HOTEL_TOOLS_OPERATOR_KEY?.trim() || kept?.operator_key;
  return {
    kind,
    url: url === undefined ? kept?.url : privateOrigin(url),
    operator_key: known && !options.rotateOperatorKey ? known : newOperatorKey(),
    variables: { ...kept?.variables, ...plain },
    keys: kept?.keys ?? {},
  };
}

/** A Worker that was deployed from elsewhere keeps its address and its key, unless the user says otherwise. */
function requireToAdopt({ name, rotateOperatorKey }: DeployOptions, { url }: Deployment): void {
  if (url !== undefined && (rotateOperatorKey || process.env.HOTEL_TOOLS_OPERATOR_KEY?.trim())) return;
  throw new Failure(
    "conflict",
    `A Worker named ${name} exists, and this machine has no record of it. To update it, give its --url, and HOTEL_TOOLS_OPERATOR_KEY or --rotate-operator-key. For another one, give --name.`,
  );
}

function otherKind(name: string, kind: string): Failure {
  return new Failure("conflict", `${name} is a ${kind} deployment, and stays one. Give another --name.`);
}

async function buildIndexes(
  { policy, demo }: DeployOptions,
  folder: DeploymentFolder,
): Promise<readonly Place[]> {
  // Each upload replaces the indexes, so running from the wrong folder must not empty them.
  const policyDir = policy ?? (demo ? PACKAGED_POLICY : "policy");
  if (policy === undefined && !existsSync(policyDir)) {
    throw new Failure(
      "invalid",
      "There is no policy folder here. Name yours with --policy, or make an empty one.",
    );
  }
  const { groups, places, warnings } = await buildPolicyAssets({
    policyDir,
    assetsDir: folder.assets,
    fallbackDir: demo ? PACKAGED_POLICY : undefined,
  });
  progress(
    `Policy documents: ${groups.map(({ groupId, documents }) => `${groupId} ${documents}`).join(", ") || "none"}.`,
  );
  for (const warning of warnings) progress(warning);
  return places;
}

/** Resources, then migrations, then the code that needs them. */
async function release(
  account: CloudflareAccount,
  folder: DeploymentFolder,
  wanted: Deployment,
  { name, jurisdiction, bucket }: DeployOptions & Pick<Resources, "bucket">,
  secrets: Variables,
): Promise<Deployment & { url: string }> {
  const resources = {
    databaseId: await account.database(name, jurisdiction),
    namespaceId: await account.namespace(`${name}-oauth`, jurisdiction),
    bucket,
  };
  folder.writeConfig(wanted, resources);
  await account.migrate();
  if ((await account.demoFlags()).includes(wanted.kind !== "demo"))
    throw otherKind(name, wanted.kind === "demo" ? "real" : "demo");
  // Before the upload, so that a run which is cut off cannot lose the only copy of the key.
  folder.save(wanted);
  const targets = await account.upload(secrets);
  if (wanted.url !== undefined) return { ...wanted, url: wanted.url };
  const given = targets.find((target) => /^https?:\/\//.test(target));
  if (given === undefined)
    throw new Failure("unavailable", "Cloudflare gave the Worker no address. Give one with --url.");
  const addressed = { ...wanted, url: privateOrigin(given) };
  folder.save(addressed);
  folder.writeConfig(addressed, resources);
  await account.upload({});
  return addressed;
}

async function open(
  deployment: Deployment & { url: string },
  folder: DeploymentFolder,
  options: DeployOptions,
): Promise<Outcome> {
  const { url, kind, operator_key, variables } = deployment;
  const { name, group, groupName, admin } = options;
  const api = new AdminApi(url, operator_key);
  const groups = await untilAnswering(api);
  const invitation = group && admin ? await inviteFirstAdmin(api, groups, { group, groupName, admin }) : null;
  const setUp = groups.length === 0 ? await offerSetUp(api) : null;
  if (kind === "demo") {
    const { keys } = await api.request<Pick<Deployment, "keys">>("POST", "/demo", { keys: deployment.keys });
    folder.save({ ...deployment, keys });
  }
  const lines = [
    `${name} is deployed.`,
    `Connector:       ${url}/mcp`,
    `Console:         ${url}/console`,
    kind === "demo" &&
      `Public endpoint: ${variables.PUBLIC_URL || url}/public/coastal/mcp (no key, read-only)`,
    `Operator key:    in ${folder.file}. Keep a copy somewhere safe.`,
    invitation && `Send this one-time link to ${admin} only: ${invitation}`,
    setUp,
  ];
  return {
    json: { name, deployment: kind, url, invitation_url: invitation },
    text: lines.filter(Boolean).join("\n"),
  };
}
