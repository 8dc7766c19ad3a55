import { type Assistant, connect } from "../../scripts/support/assistant.ts";
import type { ServerHandle } from "../../scripts/support/local-server.ts";
import { groupPath } from "../../src/cli/api.ts";
import type { Case, Person } from "./cases.ts";
import { createGroup, type GroupName, GUEST_EMAIL } from "./groups.ts";

const DEMO_GROUP = "coastal";

/** The people of one case. Each gets a group, a key and a connection on first appearing. */
export class Cast {
  readonly #server: ServerHandle;
  readonly #people: Case["people"];
  readonly #groupIds: Partial<Record<GroupName, string>> = {};
  readonly #present = new Map<string, { key: string; assistant: Assistant }>();

  constructor(server: ServerHandle, people: Case["people"]) {
    this.#server = server;
    this.#people = people;
  }

  async assistantOf(name: string, reconnect: boolean): Promise<Assistant> {
    const known = this.#present.get(name);
    if (known && !reconnect) return known.assistant;
    await known?.assistant.close();
    const key = known?.key ?? (await this.#createKey(name));
    const assistant = await connect({ url: this.#server.url, key });
    this.#present.set(name, { key, assistant });
    return assistant;
  }

  async dismiss(): Promise<void> {
    for (const { assistant } of this.#present.values()) await assistant.close();
  }

  async #createKey(name: string): Promise<string> {
    const { group = "own", ...rights } = this.#people[name] ?? { role: name, group: undefined };
    const email = rights.role === "guest" ? GUEST_EMAIL : `${name}@example.com`;
    const path = groupPath(await this.#groupId(group), "keys");
    const { key } = await this.#server.admin<{ key: string }>("POST", path, { email, ...rights });
    return key;
  }

  async #groupId(group: NonNullable<Person["group"]>): Promise<string> {
    if (group === "demo") return DEMO_GROUP;
    this.#groupIds[group] ??= await createGroup(this.#server, group);
    return this.#groupIds[group];
  }
}
