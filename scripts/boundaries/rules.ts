// What a file of src/ may import. Paths are relative to src/.

/** For each folder of src/ and each feature, the others that it may import. */
export type AllowList = Readonly<Record<string, readonly string[]>>;

export interface Import {
  readonly from: string;
  /** A path, or a package's name. */
  readonly to: string;
  readonly isPackage: boolean;
  readonly isTypeOnly: boolean;
}

/** Open to every other folder that is listed. */
const BASE = ["kernel", "connectors", "engine"];
const FEATURE_ENTRY = /^features\/[^/]+\/(index\.ts|pages\/index\.tsx?|schema\.ts)$/;
/** What it takes to open a scope or write a query. */
const DATABASE = /^(drizzle-orm(\/|$)|engine\/store\/(sql|scope)\.ts$)/;
const STORE = /^(?!.*\/(tools|pages)\/).*\/(store\/.+|store\.ts|schema\.ts)$/;
/** They hand scopes out. */
const RUNNERS = /^engine\/(pipeline|jobs)\//;
/** They wire everything together. */
const TOP = ["index.ts", "app.ts", "wiring.ts", "features.ts"];
/** Whoever imports `cloudflare:` can take the database from `env`. */
const DURABLE_OBJECTS = ["engine/ledger/ledger.ts", "mcp/session.ts"];
/** A tool only plans. It neither calls outside nor commits. */
const NOT_FOR_TOOLS = /^(connectors|engine\/(pipeline|ledger|outbox|jobs))\//;

/** The rule that the import breaks, if any. */
export function brokenRule(
  { from, to, isPackage, isTypeOnly }: Import,
  allowed: AllowList,
): string | undefined {
  if (!isPackage && !/\.(tsx?|css|browser\.js)$/.test(to)) return "a file is imported by its whole name";
  if (TOP.includes(from)) return undefined;
  const [own, other] = [partOf(from), partOf(to)];
  const list = allowed[own];
  if (list === undefined) return `${own} is not in boundaries.json`;

  if (!isTypeOnly) {
    if (DATABASE.test(to) && !STORE.test(from) && !RUNNERS.test(from))
      return "only a store or a schema may reach the database";
    if (to.startsWith("cloudflare:") && !DURABLE_OBJECTS.includes(from)) return "it is handed its bindings";
    if (NOT_FOR_TOOLS.test(to) && /^features\/.*\/tools\//.test(from)) return "a tool only plans";
  }
  if (isPackage || own === other) return undefined;

  const isBase = BASE.includes(other) && !BASE.includes(own);
  if (!isBase && !list.includes(other)) return `boundaries.json does not let ${own} import ${other}`;
  // The command line takes single files, so that it starts without loading the server.
  if (to.startsWith("features/") && own !== "cli" && !FEATURE_ENTRY.test(to)) {
    return `${other} is imported through its index.ts, pages/index.ts or schema.ts`;
  }
  return undefined;
}

/** A store's database is `protected`, which a subclass or a quoted name would get around. */
export function opensAStore(file: string, text: string): boolean {
  if (!file.startsWith("features/") || STORE.test(file)) return false;
  return /\bclass\b[^{]*\bextends (?!Agent<|Cloudflare\.)|\[["'`](db|database)["'`]\]/.test(text);
}

function partOf(path: string): string {
  const [top = "", feature = ""] = path.split("/");
  return top === "features" ? feature : top;
}
