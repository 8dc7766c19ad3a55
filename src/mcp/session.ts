import { DurableObject } from "cloudflare:workers";
import type { Receipt } from "../engine/audit/record.ts";
import { type Admission, type Call, callTool, refusalText } from "../engine/pipeline/call.ts";
import { actionOf, type Stale } from "../engine/pipeline/recorded.ts";
import type { Services } from "../engine/services.ts";
import { PUBLIC_CREDENTIAL } from "../features/access/index.ts";
import type { Caller } from "../kernel/caller.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "../kernel/dates.ts";
import { type Refusal, type RefusalCode, rateLimited } from "../kernel/refusal.ts";
import { TokenBucket } from "./bucket.ts";
import { Tally } from "./tally.ts";

export type Reply =
  | { readonly kind: "result"; readonly result: unknown; readonly receipt: Receipt }
  | {
      readonly kind: "refusal";
      readonly code: RefusalCode;
      readonly text: string;
      readonly receipt: Receipt | null;
    }
  | Stale;

export type Sessions = DurableObjectNamespace<SessionObject>;

interface Window {
  readonly endsAt: number;
  readonly calls: number;
}

const REFUSALS_RECORDED_PER_MINUTE = 20;
const TALLIED_TOOL = "rate_limited_calls";

/**
 * One per credential: an API key, an OAuth connection or a public visitor. One more per group stands
 * for its public endpoint as a whole, and keeps the daily cap.
 */
export abstract class SessionObject<Env = unknown> extends DurableObject<Env> {
  readonly #bucket = new TokenBucket(this.ctx.storage.kv);
  readonly #tally = new Tally(this.ctx.storage);
  /** Tokens paid for calls that came back stale, which their second attempt uses. */
  #prepaid = 0;

  protected abstract get services(): Services;
  protected abstract get sessions(): Sessions;

  /** Takes a `Call` and gives a `Reply`, as JSON text, which crosses RPC faster than objects do. */
  async call(callJson: string): Promise<string> {
    const call: Call = JSON.parse(callJson);
    const admission = await this.#admit(call.caller);
    const outcome = await callTool(this.services, call, admission);
    if (outcome.kind === "stale" && admission.admitted) this.#prepaid += 1;
    return JSON.stringify(outcome.kind === "refusal" ? replyOf(outcome.refusal, outcome.receipt) : outcome);
  }

  /** Gives 0 while the group's public endpoint is under its cap, else the seconds until the next UTC day. */
  async checkDailyCap(visitor: Caller, spend: boolean): Promise<number> {
    const waitSeconds = this.takeDaily(visitor.publicDailyCap ?? 0, spend);
    if (waitSeconds === 0) return 0;
    const everyVisitor = { ...visitor, subject: PUBLIC_CREDENTIAL };
    await this.#tally.add(actionOf(everyVisitor, TALLIED_TOOL, {}), Date.now() + HOUR_MS);
    return waitSeconds;
  }

  /** For an object that stands for a group's daily allowance: gives 0, or the seconds until the next UTC day. */
  takeDaily(cap: number, spend = true): number {
    const now = Date.now();
    const day = this.#window("day", now, now - (now % DAY_MS) + DAY_MS);
    if (day.calls >= cap) return Math.ceil((day.endsAt - now) / SECOND_MS);
    if (spend) this.ctx.storage.kv.put<Window>("day", { ...day, calls: day.calls + 1 });
    return 0;
  }

  /** For an object that stands for a stranger's address: gives 0, or the seconds until their next try. */
  async takeTry(perMinute: number): Promise<number> {
    await this.#forgetOnceIdle();
    return this.#bucket.take(perMinute, Date.now());
  }

  /** For an object that stands for a person at the console. Its refusals share one record a minute. */
  async takeCounted(person: Caller, perMinute: number): Promise<number> {
    const waitSeconds = this.#bucket.take(perMinute, Date.now());
    if (waitSeconds > 0) await this.#tally.add(actionOf(person, TALLIED_TOOL, {}), Date.now() + MINUTE_MS);
    return waitSeconds;
  }

  /** For an object that stands for a refresh token: gives the first text that was offered in the last minute. */
  async keepFirst(text: string): Promise<string> {
    const { kv } = this.ctx.storage;
    const kept = kv.get<{ text: string; endsAt: number }>("first");
    if (kept && kept.endsAt > Date.now()) return kept.text;
    kv.put("first", { text, endsAt: Date.now() + MINUTE_MS });
    await this.#forgetOnceIdle();
    return text;
  }

  override async alarm(): Promise<void> {
    const { storage } = this.ctx;
    const { callsLeft } = await this.#tally.write(this.services);
    const forgetAt = storage.kv.get<number>("forgetAt");
    if (callsLeft) await storage.setAlarm(Date.now() + MINUTE_MS);
    else if (forgetAt !== undefined && forgetAt > Date.now()) await storage.setAlarm(forgetAt);
    else if (forgetAt !== undefined) await storage.deleteAll();
  }

  async #admit(caller: Caller): Promise<Admission> {
    if (this.#prepaid > 0) {
      this.#prepaid -= 1;
      return { admitted: true };
    }
    const waitSeconds = this.#bucket.take(caller.callsPerMinute, Date.now());
    if (caller.channel === "public") {
      await this.#forgetOnceIdle();
      const endpoint = this.sessions.getByName(`${caller.groupId} ${PUBLIC_CREDENTIAL}`);
      const capSeconds = await endpoint.checkDailyCap(caller, waitSeconds === 0);
      if (capSeconds > 0) {
        const refusal = rateLimited`This public endpoint has used up today's calls. Try again in ${capSeconds} seconds, or contact the hotel.`;
        return { admitted: false, refusal, counted: true };
      }
    }
    if (waitSeconds === 0) return { admitted: true };
    const refusal = rateLimited`Too many calls. Wait ${waitSeconds} seconds, then try again.`;
    return { admitted: false, refusal, counted: await this.#countRefusal(caller) };
  }

  /** True once the minute's refusals are too many for a record each. */
  async #countRefusal(caller: Caller): Promise<boolean> {
    const now = Date.now();
    const minute = this.#window("refusals", now, now + MINUTE_MS);
    if (minute.calls < REFUSALS_RECORDED_PER_MINUTE) {
      this.ctx.storage.kv.put<Window>("refusals", { ...minute, calls: minute.calls + 1 });
      return false;
    }
    await this.#tally.add(actionOf(caller, TALLIED_TOOL, {}), minute.endsAt);
    return true;
  }

  /** Visitors are countless, so each one's storage goes once their bucket would be full again anyway. */
  async #forgetOnceIdle(): Promise<void> {
    const { storage } = this.ctx;
    const isNew = storage.kv.get("forgetAt") === undefined;
    const forgetAt = Date.now() + MINUTE_MS;
    storage.kv.put("forgetAt", forgetAt);
    if (isNew) await storage.setAlarm(forgetAt);
  }

  #window(name: string, now: number, nextEnd: number): Window {
    const stored = this.ctx.storage.kv.get<Window>(name);
    return stored && stored.endsAt > now ? stored : { endsAt: nextEnd, calls: 0 };
  }
}

export function replyOf(refusal: Refusal, receipt: Receipt | null = null): Exclude<Reply, Stale> {
  return { kind: "refusal", code: refusal.code, text: refusalText(refusal), receipt };
}

export async function callInSession(sessions: Sessions, call: Call): Promise<Reply> {
  const { groupId, credentialId, subject } = call.caller;
  const session = sessions.getByName(`${groupId} ${credentialId} ${subject}`);
  return JSON.parse(await session.call(JSON.stringify(call)));
}
