// What this machine keeps of a deployment, and the wrangler config that follows from it.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJsonFile, type StateFolder, writeJsonPrivately } from "../state.ts";
import type { Variables } from "../variables.ts";
import { packagedConfig } from "../wrangler.ts";
import type { Bucket } from "./lookups.ts";

export interface Deployment {
  readonly kind: "real" | "demo";
  /** Unknown until Cloudflare has given a new Worker its address. */
  readonly url: string | undefined;
  readonly operator_key: string;
  /** The settings that are no secrets. */
  readonly variables: Variables;
  /** The demo's keys by role. */
  readonly keys: Readonly<Record<string, string>>;
}

type Configured = Pick<Deployment, "kind" | "url" | "variables">;

export interface Resources {
  readonly databaseId: string;
  readonly namespaceId: string;
  /** Undefined for a deployment without R2. */
  readonly bucket: Bucket | undefined;
}

export class DeploymentFolder {
  readonly name: string;
  readonly root: string;
  readonly file: string;
  readonly assets: string;

  constructor(state: StateFolder, name: string) {
    this.name = name;
    this.root = join(state.root, "deployments", name);
    this.file = join(this.root, "deployment.json");
    this.assets = join(this.root, "assets");
    mkdirSync(this.assets, { recursive: true, mode: 0o700 });
  }

  read(): Deployment | undefined {
    return readJsonFile<Deployment>(this.file);
  }

  save(deployment: Deployment): void {
    writeJsonPrivately(this.file, deployment);
  }

  writeConfig(deployment: Configured, resources?: Resources): void {
    const packaged = packagedConfig(this.assets);
    const config = {
      ...packaged,
      name: this.name,
      vars: variablesOf(deployment),
      // A setting made from another machine, such as SHIELD_MODE, must not lapse unnoticed.
      keep_vars: true,
      workers_dev: deployment.url === undefined || hostsOf(deployment).some(isWorkersDev),
      preview_urls: false,
      routes: ownDomainsOf(deployment).map((pattern) => ({ pattern, custom_domain: true })),
      d1_databases: packaged.d1_databases.map((d1) => ({
        ...d1,
        database_name: this.name,
        database_id: resources?.databaseId,
      })),
      kv_namespaces: packaged.kv_namespaces.map((kv) => ({ ...kv, id: resources?.namespaceId })),
      r2_buckets: resources?.bucket ? packaged.r2_buckets.map((r2) => ({ ...r2, ...resources.bucket })) : [],
    };
    writeFileSync(join(this.root, "wrangler.json"), `${JSON.stringify(config, null, 2)}\n`);
  }
}

export function ownDomainsOf(deployment: Configured): string[] {
  return hostsOf(deployment).filter((host) => !isWorkersDev(host));
}

function hostsOf({ url, variables }: Configured): string[] {
  return [url, variables.PUBLIC_URL].flatMap((address) => (address ? new URL(address).hostname : []));
}

function isWorkersDev(host: string): boolean {
  return host.endsWith(".workers.dev");
}

/** Without its BASE_URL a Worker answers to no public host, so a first upload is closed to everyone. */
export function variablesOf({ kind, url, variables }: Configured): Variables {
  return { ...variables, DEPLOYMENT: kind, ...(url && { BASE_URL: url }) };
}
