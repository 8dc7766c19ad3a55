import type { Verdict } from "../../connectors/shield.ts";
import type { Caller } from "../../kernel/caller.ts";
import { denied, unavailable } from "../../kernel/refusal.ts";
import type { Services } from "../services.ts";
import type { Tool } from "../tools/define.ts";
import type { Note } from "./recorded.ts";
import { acceptRedaction } from "./redaction.ts";

const MAX_REASON_CHARACTERS = 300;

/** One call's dealings with the outside guardrail service. Both stages come before the commit. */
export class OutsideCheck {
  readonly #services: Services;
  readonly #tool: Tool;
  readonly #caller: Caller;
  readonly #requestId = crypto.randomUUID();
  /** Kept, so that a call which is planned again after a lost race is not asked about twice. */
  #before: readonly Verdict[] | undefined;

  private constructor(services: Services, tool: Tool, caller: Caller) {
    this.#services = services;
    this.#tool = tool;
    this.#caller = caller;
  }

  /** None for the console's own tools: no model calls them, and their results hold secrets such as guest links. */
  static of(services: Services, tool: Tool, caller: Caller): OutsideCheck | undefined {
    const applies = services.settings.SHIELD_MODE !== "off" && services.catalogue.has(tool.name);
    return applies ? new OutsideCheck(services, tool, caller) : undefined;
  }

  async before(input: unknown, note: Note): Promise<void> {
    const paths = this.#services.settings.SHIELD_PRE_CHECKS;
    this.#before ??= await Promise.all(
      paths.map((path) => this.#ask(path, "pre_call", { tool_input: input })),
    );
    note({ outside_check: this.#summary([]) });
    this.#enforce(this.#before, note);
  }

  /** The paths are asked in turn, so that each sees what the one before it left. */
  async after<Result>(input: unknown, result: Result, note: Note): Promise<Result> {
    const { SHIELD_POST_CHECKS, SHIELD_MODE } = this.#services.settings;
    const verdicts: Verdict[] = [];
    let shown = result;
    for (const path of SHIELD_POST_CHECKS) {
      const answer = await this.#ask(path, "post_call", { tool_input: input, tool_output: shown });
      const verdict = this.#fitted(answer, shown);
      if (verdict.kind === "redact" && SHIELD_MODE === "enforce") shown = verdict.output as Result;
      verdicts.push(verdict);
    }
    note({ outside_check: this.#summary(verdicts) });
    this.#enforce(verdicts, note);
    return shown;
  }

  #ask(path: string, stage: "pre_call" | "post_call", content: object): Promise<Verdict> {
    return this.#services.askShield(path, {
      request_id: this.#requestId,
      tenant_id: this.#caller.groupId,
      user_id: this.#caller.subject,
      user_role: this.#caller.role,
      agent_key: this.#services.settings.SHIELD_AGENT_KEY,
      stage,
      tool_name: this.#tool.name,
      tier: this.#tool.tier,
      scope: this.#tool.permission,
      ...content,
    });
  }

  #fitted(verdict: Verdict, original: unknown): Verdict {
    if (verdict.kind !== "redact") return verdict;
    const output = acceptRedaction(verdict.output, original, this.#tool.output.schema(this.#caller.role));
    return output === undefined ? { kind: "unreadable" } : { kind: "redact", output };
  }

  #enforce(verdicts: readonly Verdict[], note: Note): void {
    const isPassed = verdicts.every(({ kind }) => kind === "allow" || kind === "redact");
    if (isPassed || this.#services.settings.SHIELD_MODE !== "enforce") return;
    // The plan may already have noted a request and its status. Neither will now come to be.
    note({ detail: "stopped by the outside check", request: undefined });
    const block = verdicts.find((verdict) => verdict.kind === "block");
    if (block === undefined) {
      throw unavailable`The hotel's outside safety check gave no usable answer, so nothing was done. Try again shortly.`;
    }
    const reason = block.reason?.slice(0, MAX_REASON_CHARACTERS) ?? "no reason given";
    throw denied`The hotel's outside safety check stopped this call (${reason}). Nothing was done. Tell the person, and do not retry.`;
  }

  /** "monitor pre:allow post:block". The service's reason is its own text, and stays out of the log. */
  #summary(after: readonly Verdict[]): string {
    const before = (this.#before ?? []).map(({ kind }) => `pre:${kind}`);
    return [this.#services.settings.SHIELD_MODE, ...before, ...after.map(({ kind }) => `post:${kind}`)].join(
      " ",
    );
  }
}
