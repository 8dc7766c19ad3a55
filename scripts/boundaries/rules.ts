// What a file of src/ may import. Paths are relative to src/.

/** For each folder of src/ and each feature, the others that it may import. */
export type AllowList = Readonly<Record<string, readonly string[]>>;

export interface Import {
  readonly from: string;
  /** A path, or a package's name. */
  readonly to: string;
  readonly isTypeOnly: boolean;
}

/** Open to every other folder that is listed. */
const BASE = ["kernel", "connectors", "engine"];
const FEATURE_ENTRY = /^features\/[^/]+\/(index\.ts|pages\/index\.tsx?|schema\.ts)$/;
/** What it takes to open a scope or write a query. */
const DATABASE = /^(drizzle-orm(\/|$)|engine\/store\/(sql|scope)\.ts$)/;
const STORE = /(^|\/)(store\/.+|store\.ts|schema\.ts)$/;
/** They hand scopes out. */
const RUNNERS = /^engine\/(pipeline|jobs)\//;
/** A tool that could import these could make its own way to the database. */
const BINDINGS = /^(cloudflare:|(wiring|app|index)\.ts$)/;

/** The rule that the import breaks, if any. */
export function brokenRule({ from, to, isTypeOnly }: Import, allowed: AllowList): string | undefined {
  // The files at the top wire everything together.
  if (!from.includes("/")) return undefined;
  const [own, other] = [partOf(from), partOf(to)];
  const list = allowed[own];
  if (list === undefined) return `${own} is not in boundaries.json`;

  if (DATABASE.test(to) && !isTypeOnly && !STORE.test(from) && !RUNNERS.test(from)) {
    return "only a store or a schema may reach the database";
  }
  if (BINDINGS.test(to) && from.startsWith("features/")) return "a feature is handed its bindings";
  if (!/\.\w+$/.test(to) || own === other) return undefined;

  const isBase = BASE.includes(other) && !BASE.includes(own);
  if (!isBase && !list.includes(other)) return `boundaries.json does not let ${own} import ${other}`;
  // The command line takes single files, so that it starts without loading the server.
  if (to.startsWith("features/") && own !== "cli" && !FEATURE_ENTRY.test(to)) {
    return `${other} is imported through its index.ts, pages/index.ts or schema.ts`;
  }
  return undefined;
}

function partOf(path: string): string {
  const [top = "", feature = ""] = path.split("/");
  return top === "features" ? feature : top;
}
