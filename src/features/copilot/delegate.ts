// Acts for the signed-in person, through the pipeline. Their sign-in is read again for every call.

import { callInConsole, callTool } from "../../engine/pipeline/call.ts";
import type { ListedTool } from "../../engine/pipeline/catalogue.ts";
import { actionOf, type Recorded, retryStale, runRecorded } from "../../engine/pipeline/recorded.ts";
import type { Services } from "../../engine/services.ts";
import type { Caller } from "../../kernel/caller.ts";
import { businessDate } from "../../kernel/dates.ts";
import { sha256 } from "../../kernel/hashing.ts";
import type { Refusal } from "../../kernel/refusal.ts";
import { assistantOf, signedInCaller, type Ticket } from "../access/index.ts";
import { decideFix, type FixDecision, type FixPreview, previewFix } from "../finance/index.ts";
import { hotelsOf } from "../hotels/index.ts";
import type { ApprovalCard, CardDecision, KnownHotel, ToolUse } from "./conversation.ts";

export type Answer<Result> = { readonly result: Result } | { readonly refusal: Refusal };

/** No guest's personal data is in these tools' results, so none goes to the model's provider. */
const TOOLSETS = ["finance"];

export class Delegate {
  readonly #services: Services;
  readonly #ticket: Ticket;
  readonly #conversation: string;

  constructor(services: Services, ticket: Ticket, conversation: string) {
    this.#services = services;
    this.#ticket = ticket;
    this.#conversation = conversation;
  }

  async tools(): Promise<readonly ListedTool[]> {
    return this.#services.catalogue.registryFor(assistantOf(await this.#person(), TOOLSETS)).listing;
  }

  async hotels(): Promise<KnownHotel[]> {
    const { groupId, properties } = await this.#person();
    const now = new Date().toISOString();
    return (await hotelsOf(this.#services.database(groupId)).all())
      .filter(({ propertyId }) => properties?.includes(propertyId) ?? true)
      .map((hotel) => ({
        property: hotel.propertyId,
        name: hotel.name,
        city: hotel.city,
        today: businessDate(now, hotel),
      }));
  }

  /** Records something that the person did, or the refusal that `check` throws. */
  async record(name: string, args: unknown, check: () => Promise<void>): Promise<void> {
    const answer = await this.#attempt((person) =>
      runRecorded(this.#services, actionOf(person, name, args), async () => ({ result: await check() })),
    );
    if ("refusal" in answer) throw answer.refusal;
  }

  /** The caps on steps and messages stand in for a rate limit. */
  call({ tool, arguments: args }: ToolUse): Promise<Answer<unknown>> {
    return this.#attempt((person) =>
      callTool(this.#services, { caller: assistantOf(person, TOOLSETS), name: tool, args }),
    );
  }

  preview({ tool, arguments: args }: ToolUse): Promise<Answer<FixPreview>> {
    return this.#attempt((caller) =>
      callInConsole(this.#services, previewFix, { caller, args: { tool, arguments: args } }),
    );
  }

  /** The person's own click, bound to what the card showed. */
  decide(card: ApprovalCard, { approve, note }: CardDecision): Promise<Answer<FixDecision>> {
    const args = {
      tool: card.tool,
      arguments: card.arguments,
      decision: approve ? "approve" : "reject",
      seen: (card.preview as FixPreview).seen,
      idempotency_key: sha256(`${this.#conversation} ${card.callId}`),
      ...(note && { note }),
    };
    return this.#attempt((caller) => callInConsole(this.#services, decideFix, { caller, args }));
  }

  async #attempt<Result>(run: (person: Caller) => Promise<Recorded<Result>>): Promise<Answer<Result>> {
    const outcome = await retryStale(await this.#person(), () => this.#person(), run);
    return outcome.kind === "refusal" ? { refusal: outcome.refusal } : { result: outcome.result };
  }

  #person(): Promise<Caller> {
    return signedInCaller(this.#services, this.#ticket);
  }
}
