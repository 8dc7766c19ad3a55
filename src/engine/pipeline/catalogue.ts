import type { CallerFacts } from "../../kernel/caller.ts";
import { denied, type Refusal } from "../../kernel/refusal.ts";
import { holdersOf, holds, type Role } from "../../kernel/roles.ts";
import { ownWords, type Sentence, say } from "../../kernel/sentence.ts";
import type { Tool } from "../tools/define.ts";
import { inputSchemaOf } from "../tools/input-schema.ts";
import type { JsonSchema } from "../tools/shapes.ts";

/** The part of a credential that decides which tools exist for it. */
export type Access = Pick<CallerFacts, "role" | "toolsets" | "readOnly" | "channel" | "guest">;

/** A tool as MCP lists it. */
export interface ListedTool {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly inputSchema: JsonSchema;
  readonly outputSchema: JsonSchema;
  readonly annotations: Readonly<
    Record<`${"readOnly" | "destructive" | "idempotent" | "openWorld"}Hint`, boolean>
  >;
}

/** The tools and resources of one kind of credential. */
export class Registry {
  readonly resources: readonly Tool[];
  readonly #tools: readonly Tool[];
  readonly #byName: ReadonlyMap<string, Tool>;
  readonly #role: Role;
  #listing: readonly ListedTool[] | undefined;

  constructor(tools: readonly Tool[], resources: readonly Tool[], role: Role) {
    this.resources = resources;
    this.#tools = tools;
    this.#byName = new Map([...tools, ...resources].map((tool) => [tool.name, tool]));
    this.#role = role;
  }

  find(name: string): Tool | undefined {
    return this.#byName.get(name);
  }

  get listing(): readonly ListedTool[] {
    this.#listing ??= this.#tools.map((tool) => listTool(tool, this.#role));
    return this.#listing;
  }

  /** `loaded` is the kinds of data that the caller's hotels have. */
  listingWith(loaded: readonly string[]): readonly ListedTool[] {
    return this.listing.filter(
      ({ name }) => this.find(name)?.listedWith?.some((kind) => loaded.includes(kind)) ?? true,
    );
  }
}

/** Every tool. It keeps each registry that it builds, since building schemas costs more than a call. */
export class Catalogue {
  readonly tools: readonly Tool[];
  readonly #resources: readonly Tool[];
  readonly #byName: ReadonlyMap<string, Tool>;
  readonly #registries = new Map<string, Registry>();

  constructor(tools: readonly Tool[], resources: readonly Tool[] = []) {
    const byToolset = Map.groupBy(tools, ({ toolset }) => toolset);
    this.tools = [...byToolset.values()].flat();
    this.#resources = resources;
    this.#byName = new Map([...tools, ...resources].map((tool) => [tool.name, tool]));
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  /** For a tool that is not in this credential's registry. It says who can do it, or with what. */
  whyNot(access: Access, name: string): Refusal {
    const tool = this.#byName.get(name) as Tool;
    const instead = this.registryFor(access).find(tool.instead ?? "");
    const next = instead
      ? say`Use ${ownWords(instead.name)} instead.`
      : say`Tell the person, and do not retry.`;
    return denied`${ownWords(name)} is not available to this ${access.role} connection. ${whatIsLacking(access, tool)} ${next}`;
  }

  /** The toolsets in which a role has at least one tool. */
  toolsetsOf(role: Role): string[] {
    return [
      ...new Set(this.tools.filter((tool) => holds(role, tool.permission)).map((tool) => tool.toolset)),
    ];
  }

  registryFor(access: Access): Registry {
    const key = `${access.role} ${access.readOnly} ${isAnonymous(access)} ${access.toolsets}`;
    const usable = (tools: readonly Tool[]): Tool[] => tools.filter((tool) => mayUse(access, tool));
    const registry =
      this.#registries.get(key) ?? new Registry(usable(this.tools), usable(this.#resources), access.role);
    this.#registries.set(key, registry);
    return registry;
  }
}

function mayUse(access: Access, tool: Tool): boolean {
  return (
    holds(access.role, tool.permission) &&
    access.toolsets.includes(tool.toolset) &&
    (tool.tier === 1 || !access.readOnly) &&
    (tool.isPublic || !isAnonymous(access))
  );
}

function whatIsLacking(access: Access, tool: Tool): Sentence {
  if (!holds(access.role, tool.permission))
    return say`It is for the role ${ownWords(holdersOf(tool.permission).join(" or "))}.`;
  if (isAnonymous(access)) return say`A guest needs a link from the front desk for it.`;
  return access.toolsets.includes(tool.toolset)
    ? say`This connection is read-only.`
    : say`It needs a connection with the toolset ${ownWords(tool.toolset)}.`;
}

function isAnonymous(access: Access): boolean {
  return access.guest?.kind === "nobody";
}

export function listTool(tool: Tool, role: Role): ListedTool {
  return {
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: inputSchemaOf(tool),
    outputSchema: tool.output.schema(role),
    annotations: {
      readOnlyHint: tool.tier === 1,
      // Money counts as destructive, so that clients ask the person first.
      destructiveHint: tool.tier >= 3,
      // Without a key, a repeat is recognised for ten minutes only.
      idempotentHint: tool.tier === 1,
      openWorldHint: false,
    },
  };
}
