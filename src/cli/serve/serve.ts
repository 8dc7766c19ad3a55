import { rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { HOUR_MS } from "../../kernel/dates.ts";
import { AdminApi } from "../api.ts";
import { type Invocation, report } from "../command.ts";
import { Failure } from "../failure.ts";
import { progress } from "../output.ts";
import { offerSetUp } from "../set-up-link.ts";
import { type Connection, readJsonFile, type StateFolder, writeJsonPrivately } from "../state.ts";
import { localVariables, newHexKey, newOperatorKey, type Variables } from "../variables.ts";
import { freePort, HOST, lockState } from "./claims.ts";
import { shareWithPlainWrangler, writeConfig } from "./config.ts";
import { unlessDiskFills } from "./disk.ts";
import { type CheckFolders, indexPolicies } from "./policy-watch.ts";
import { type DevServer, migrate, startDevServer } from "./wrangler.ts";

export interface ServeOptions {
  readonly port: number;
  readonly policy?: string;
  readonly demo: boolean;
  readonly var?: readonly string[];
  readonly rotateOperatorKey?: boolean;
  readonly rotateSigningKey?: boolean;
}

/** What a restart keeps. */
type Secrets = Omit<Connection, "url"> & { readonly signing_key: string; readonly credentials_key: string };

/** The longest that a Worker which never comes up, such as one that does not build, is waited for. */
const START_TIMEOUT_MS = 120_000;
/** The demo group whose keys are handed out. */
const DEMO_GROUP = "coastal";
const SCHEDULED_PATH = "/cdn-cgi/local/scheduled";

/** Runs a local server until a signal stops it. */
export async function serve(invocation: Invocation<ServeOptions>): Promise<void> {
  const { options, state } = invocation;
  const variables = localVariables(options.var ?? []);
  const unlock = lockState(state);
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
  let server: DevServer | undefined;
  try {
    rmSync(state.connection, { force: true });
    const plan = await unlessDiskFills(state.root, prepare(options, variables, state, stopping.signal));
    progress("Starting the server…");
    server = startDevServer(state, plan.port, stopping.signal);
    await unlessDiskFills(state.root, untilListening(server));
    const connection = await unlessDiskFills(state.root, finishStarting(plan, state, stopping.signal));
    const setUp = await offerSetUp(new AdminApi(connection.url, connection.operator_key));
    const text = welcome(connection, plan.baseUrl, state.connection, setUp);
    await report({ json: connection, text }, invocation.json);
    void repeatScheduledJobs(connection.url, stopping.signal);
    await server.ended;
    throw new Failure("unavailable", "wrangler ended unexpectedly.");
  } catch (error) {
    // A stop that was asked for interrupts whichever step was running, and is no failure.
    if (!stopping.signal.aborted) throw error;
  } finally {
    rmSync(state.connection, { force: true });
    stopping.abort();
    await server?.ended;
    unlock();
  }
}

interface Plan {
  readonly port: number;
  readonly baseUrl: string;
  readonly withDemo: boolean;
  readonly secrets: Secrets;
  readonly checkFolders: CheckFolders;
}

async function prepare(
  options: ServeOptions,
  variables: Variables,
  state: StateFolder,
  stop: AbortSignal,
): Promise<Plan> {
  const withDemo = options.demo && variables.DEPLOYMENT !== "real";
  const port = await freePort(options.port);
  const baseUrl = `http://localhost:${port}`;

  const kept = readJsonFile<Secrets>(state.secrets);
  const keptKey = options.rotateOperatorKey ? undefined : kept?.operator_key;
  const operatorKey = variables.OPERATOR_KEY ?? keptKey ?? newOperatorKey();
  const keptSigningKey = options.rotateSigningKey ? undefined : kept?.signing_key;
  const signingKey = variables.AUDIT_SIGNING_KEY ?? keptSigningKey ?? newHexKey();
  // A --var never takes the kept key's place in the file: nothing else opens what was stored under it.
  const credentialsKey = kept?.credentials_key ?? variables.CREDENTIALS_KEY ?? newHexKey();
  const secrets = {
    operator_key: operatorKey,
    signing_key: signingKey,
    credentials_key: credentialsKey,
    keys: kept?.keys ?? {},
  };
  const workerKeys = {
    OPERATOR_KEY: operatorKey,
    AUDIT_SIGNING_KEY: signingKey,
    CREDENTIALS_KEY: variables.CREDENTIALS_KEY ?? credentialsKey,
  };
  writeConfig(state, { DEPLOYMENT: "local", ...variables, BASE_URL: baseUrl, ...workerKeys });
  writeJsonPrivately(state.secrets, secrets);
  shareWithPlainWrangler(state, workerKeys);

  const checkFolders = await indexPolicies(options.policy, withDemo, state, stop);
  await migrate(state, stop);
  return { port, baseUrl, withDemo, secrets, checkFolders };
}

async function untilListening({ listening, ended }: DevServer): Promise<void> {
  const problem = await Promise.race([
    listening.then(() => null),
    ended.then(() => "wrangler ended before the server was ready."),
    setTimeout(START_TIMEOUT_MS, "The server did not come up in time.", { ref: false }),
  ]);
  if (problem) throw new Failure("unavailable", `${problem} Its own output above has the cause.`);
}

/** `connection.json` comes last, since others take it as the sign that all is ready. */
async function finishStarting(
  { port, withDemo, secrets, checkFolders }: Plan,
  state: StateFolder,
  stop: AbortSignal,
): Promise<Connection> {
  const api = new AdminApi(`http://${HOST}:${port}`, secrets.operator_key);
  // This answers only when the Worker runs, its tables exist and it has our key.
  await api.request("GET", "/groups");
  const keys = withDemo ? await loadDemo(api, secrets, state) : {};
  await checkFolders(api);
  // For the hours that were missed, and before anyone is waiting on an answer.
  await runScheduledJobs(api.url, stop);
  const connection = { url: api.url, operator_key: secrets.operator_key, keys };
  writeJsonPrivately(state.connection, connection);
  return connection;
}

/** The server stores only hashes, so it is handed the last start's keys and keeps those that still work. */
async function loadDemo(api: AdminApi, secrets: Secrets, state: StateFolder): Promise<Secrets["keys"]> {
  const { keys } = await api.requestPatiently<Pick<Secrets, "keys">>("POST", "/demo", { keys: secrets.keys });
  writeJsonPrivately(state.secrets, { ...secrets, keys });
  return keys;
}

/** `wrangler dev` never fires a cron, so `serve` does. */
async function runScheduledJobs(serverUrl: string, stop: AbortSignal): Promise<void> {
  const response = await fetch(serverUrl + SCHEDULED_PATH, { signal: stop }).catch(() => null);
  if (!response?.ok && !stop.aborted) progress("The scheduled jobs failed. They run again in an hour.");
}

async function repeatScheduledJobs(serverUrl: string, stop: AbortSignal): Promise<void> {
  while (await setTimeout(HOUR_MS, true, { signal: stop }).catch(() => false)) {
    await runScheduledJobs(serverUrl, stop);
  }
}

function welcome(
  { keys }: Connection,
  baseUrl: string,
  connectionFile: string,
  setUp: string | null,
): string {
  const connectLines = Object.entries(keys).map(
    ([role, key]) =>
      `  claude mcp add --transport http hotel-${role.replace("_", "-")} ${baseUrl}/mcp --header "Authorization: Bearer ${key}"`,
  );
  const demo = [
    "Connect an assistant to the demo hotels, in one of these roles:",
    ...connectLines,
    "",
    `Public endpoint: ${baseUrl}/public/${DEMO_GROUP}/mcp (no key)`,
  ];
  const noDemo = setUp === null ? [] : [setUp, ""];
  return [
    `hotel-tools is ready at ${baseUrl}/mcp`,
    "",
    ...(connectLines.length > 0 ? demo : noDemo),
    `Console:         ${baseUrl}/console`,
    `Operator key:    in ${connectionFile}`,
    "",
    "Press Ctrl+C to stop.",
  ].join("\n");
}
