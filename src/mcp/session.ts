import { DurableObject } from "cloudflare:workers";
import type { LedgerObject } from "../engine/ledger/ledger.ts";
import { type Admission, type Call, callTool } from "../engine/pipeline/call.ts";
import { actionOf, type CountRefusal, type Recorded, unrecordable } from "../engine/pipeline/recorded.ts";
import { type Reply, replyJson, STALE_JSON } from "../engine/pipeline/reply.ts";
import type { Services } from "../engine/services.ts";
import { loggable } from "../engine/store/database.ts";
import { PUBLIC_CREDENTIAL } from "../features/access/index.ts";
import type { Caller } from "../kernel/caller.ts";
import { HOUR_MS, MINUTE_MS } from "../kernel/dates.ts";
import { type Refusal, type RefusalCode, rateLimited } from "../kernel/refusal.ts";
import { TokenBucket } from "./bucket.ts";
import { CommitWatch } from "./commit-watch.ts";
import { DailyCalls, type Taking } from "./daily-calls.ts";
import { Tally } from "./tally.ts";

export type Sessions = DurableObjectNamespace<SessionObject>;

interface Window {
  readonly endsAt: number;
  readonly calls: number;
}

const REFUSALS_RECORDED_PER_MINUTE = 20;

/**
 * One per credential: an API key, an OAuth connection or a public visitor. One more per group stands
 * for its public endpoint as a whole, and keeps the day's calls and refusals.
 */
export abstract class SessionObject<Env = unknown> extends DurableObject<Env> {
  readonly #bucket = new TokenBucket(this.ctx.storage.kv);
  readonly #tally = new Tally(this.ctx.storage);
  readonly #daily = new DailyCalls(this.ctx.storage.kv);
  readonly #commits = new CommitWatch(this.ctx.storage.kv, this.#bucket);
  /** Tokens paid for calls that came back stale, which their second attempt uses. */
  #prepaid = 0;

  protected abstract get services(): Services;
  protected abstract get sessions(): Sessions;
  protected abstract get ledgers(): DurableObjectNamespace<LedgerObject>;

  /** Takes a `Call` and gives a `Reply`, as JSON text, which crosses RPC faster than objects do. */
  async call(callJson: string): Promise<string> {
    const call: Call = JSON.parse(callJson);
    const waitSeconds = this.#takeToken(call.caller);
    const reply = await (call.caller.channel === "public"
      ? this.#callAsVisitor(call, waitSeconds).then(replyJson)
      : this.#callAsHolder(call, callJson, waitSeconds));
    if (reply === STALE_JSON && waitSeconds === 0) this.#prepaid += 1;
    return reply;
  }

  /** For an object that stands for a public endpoint. A call is taken before it runs, so that no race passes a cap. */
  takePublicCall({ subject, dailyCaps }: Caller): Taking {
    return this.#daily.take(dailyCaps?.allVisitors ?? 0, { subject, cap: dailyCaps?.oneVisitor ?? 0 });
  }

  giveBackPublicCall({ subject }: Caller, taking: Taking): void {
    this.#daily.giveBack(subject, taking);
  }

  /** For an object that stands for a public endpoint. Its refusals share one record an hour for each code. */
  countPublicRefusal(visitor: Caller, code: RefusalCode): Promise<void> {
    return this.#count({ ...visitor, subject: PUBLIC_CREDENTIAL }, code, Date.now() + HOUR_MS);
  }

  /** For an object that stands for a group's daily allowance: gives 0, or the seconds until the next UTC day. */
  takeDaily(cap: number): number {
    const { usedUp, secondsLeft } = this.#daily.take(cap);
    return usedUp ? secondsLeft : 0;
  }

  /** For the object that stands for the server's health. */
  noteFailedCommit(groupId: string): void {
    this.#commits.noteFailure(groupId);
  }

  commitsWork(): Promise<boolean> {
    return this.#commits.check(this.services);
  }

  /** For an object that stands for a stranger's address: gives 0, or the seconds until their next try. */
  async takeTry(perMinute: number): Promise<number> {
    await this.#forgetOnceIdle();
    return this.#bucket.take(perMinute, Date.now());
  }

  /** For an object that stands for a person at the console. Its refusals share one record a minute. */
  async takeCounted(person: Caller, perMinute: number): Promise<number> {
    const waitSeconds = this.#bucket.take(perMinute, Date.now());
    if (waitSeconds > 0) await this.#count(person, "rate_limited", Date.now() + MINUTE_MS);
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

  /** Gives 0, or the seconds until there is a token. */
  #takeToken({ callsPerMinute }: Caller): number {
    if (this.#prepaid === 0) return this.#bucket.take(callsPerMinute, Date.now());
    this.#prepaid -= 1;
    return 0;
  }

  async #callAsHolder(call: Call, callJson: string, waitSeconds: number): Promise<string> {
    const { services } = this;
    const { caller } = call;
    if (waitSeconds > 0 || !runsInLedger(services, call))
      return replyJson(await callTool(services, call, this.#admit(caller, waitSeconds)));
    try {
      return await this.ledgers.getByName(caller.groupId).call(callJson);
    } catch (error) {
      console.error({ event: "ledger_unreachable", group: caller.groupId, error: loggable(error) });
      // The call's own record may have landed. This one says that the caller got no result.
      return replyJson(await callTool(services, call, { refusal: unrecordable() }));
    }
  }

  /** Once the minute's refusals are too many for a record each, the rest are counted. */
  #admit(caller: Caller, waitSeconds: number): Admission {
    if (waitSeconds === 0) return {};
    const refusal = tooManyCalls(waitSeconds);
    const { kv } = this.ctx.storage;
    const now = Date.now();
    const stored = kv.get<Window>("refusals");
    const minute = stored && stored.endsAt > now ? stored : { endsAt: now + MINUTE_MS, calls: 0 };
    if (minute.calls >= REFUSALS_RECORDED_PER_MINUTE) {
      return { refusal, count: ({ code }) => this.#count(caller, code, minute.endsAt) };
    }
    kv.put<Window>("refusals", { ...minute, calls: minute.calls + 1 });
    return { refusal };
  }

  /** Only a call that gets a result spends any of the day, or has a record of its own. */
  async #callAsVisitor(call: Call, waitSeconds: number): Promise<Recorded<unknown>> {
    const { caller } = call;
    await this.#forgetOnceIdle();
    const endpoint = this.sessions.getByName(`${caller.groupId} ${PUBLIC_CREDENTIAL}`);
    const count: CountRefusal = ({ code }) => endpoint.countPublicRefusal(caller, code);
    if (waitSeconds > 0) return callTool(this.services, call, { refusal: tooManyCalls(waitSeconds), count });

    const taking = await endpoint.takePublicCall(caller);
    if (taking.usedUp) return callTool(this.services, call, { refusal: dayUsedUp(taking), count });
    const outcome = await callTool(this.services, call, { count });
    if (outcome.kind !== "result") await endpoint.giveBackPublicCall(caller, taking);
    return outcome;
  }

  #count(caller: Caller, code: RefusalCode, writeAt: number): Promise<void> {
    const tool = code === "rate_limited" ? "rate_limited_calls" : "refused_calls";
    return this.#tally.add(actionOf(caller, tool, {}), code, writeAt);
  }

  /** Visitors are countless, so each one's storage goes once their bucket would be full again anyway. */
  async #forgetOnceIdle(): Promise<void> {
    const { storage } = this.ctx;
    const isNew = storage.kv.get("forgetAt") === undefined;
    const forgetAt = Date.now() + MINUTE_MS;
    storage.kv.put("forgetAt", forgetAt);
    if (isNew) await storage.setAlarm(forgetAt);
  }
}

function runsInLedger({ catalogue, settings }: Services, { caller, name, args }: Call): boolean {
  // The outside check is a wait on another's server, which has no place in the ledger.
  if (settings.SHIELD_MODE !== "off") return false;
  return catalogue.registryFor(caller).find(name)?.isQuick?.(Object(args)) ?? false;
}

function tooManyCalls(waitSeconds: number): Refusal {
  return rateLimited`Too many calls. Wait ${waitSeconds} seconds, then try again.`;
}

function dayUsedUp({ usedUp, secondsLeft }: Taking): Refusal {
  return usedUp === "share"
    ? rateLimited`This address has used up its share of today's calls. Try again in ${secondsLeft} seconds, or contact the hotel.`
    : rateLimited`This public endpoint has used up today's calls. Try again in ${secondsLeft} seconds, or contact the hotel.`;
}

export async function callInSession(sessions: Sessions, call: Call): Promise<Reply> {
  const { groupId, credentialId, subject } = call.caller;
  const session = sessions.getByName(`${groupId} ${credentialId} ${subject}`);
  return JSON.parse(await session.call(JSON.stringify(call)));
}
