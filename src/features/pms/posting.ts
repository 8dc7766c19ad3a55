// Puts a granted request on its folio exactly once. Every try reads the folio first, and only that reading makes it posted.

import { ServiceFailure } from "../../connectors/failure.ts";
import { PMS_TIMEOUT_MS, PmsFailure } from "../../connectors/pms/http.ts";
import type { PmsPosting } from "../../connectors/pms/pms.ts";
import type { RecordFacts } from "../../engine/audit/record.ts";
import { maskCards } from "../../engine/guard/cards.ts";
import type { JobContext, Step } from "../../engine/jobs/job.ts";
import type { EffectKind } from "../../engine/outbox/effect.ts";
import type { Change } from "../../engine/store/database.ts";
import { later, SECOND_MS } from "../../kernel/dates.ts";
import { formatMinor } from "../../kernel/money.ts";
import { Sentence } from "../../kernel/sentence.ts";
import { Credits } from "../credits/index.ts";
import {
  close,
  type FolioItem,
  type HotelRequest,
  isBeingPosted,
  isMoney,
  kindOf,
  postedTransition,
  type RequestOutcome,
  Requests,
  type RequestWatcher,
  stateOf,
} from "../requests/index.ts";
import { commitLinked, type Link, openLink } from "./link.ts";
import { POST } from "./names.ts";
import { holdOnCredit, linesNaming } from "./rules.ts";
import { Connections } from "./store/connections.ts";
import { PmsPostings, type PostingNotes, type Sending } from "./store/postings.ts";
import { type SyncedStay, SyncedStays } from "./store/stays.ts";
import { type Folio, planFolios, readFolios } from "./sync/folios.ts";

/** How long after a posting with no reply its absence from the folio is believed. */
const SETTLE_MS = { unanswered: 30 * SECOND_MS, answered: 2 * SECOND_MS };
/** Any other may be a gateway's word, which says nothing of what the PMS behind it is still doing. */
const PMS_OWN_STATUS = 500;
const NOT_SENT: Sending = { sentTo: null, settlesAt: null };
const MAY_BE_THERE = "It may be on the folio all the same: look before you post it.";

export const queueWhenGranted: RequestWatcher = (request, kind, scope) => {
  if (kind.onFolio && stateOf(request.status) === "granted") return new PmsPostings(scope).queue(request);
  if (kind.onFolio && request.status === "reversed" && request.posting === null && request.reference === null)
    return new PmsPostings(scope).queueIfSent(request);
  return request.status === "done" && !isMoney(kind) ? [new PmsPostings(scope).queueNote(request)] : [];
};

export const postToFolio: EffectKind<{ requestId: string }> = {
  ...POST,
  describe: ({ requestId }) => `Posting of ${requestId}`,
  deliver: async ({ payload }, context) =>
    new Posting(await requestNamed(payload, context), context).deliver(),
  handOver: async ({ payload }, reason, context) =>
    new Posting(await requestNamed(payload, context), context).giveBack(reason),
};

export async function requestNamed(
  { requestId }: { requestId: string },
  context: JobContext,
): Promise<HotelRequest> {
  const request = await requestsOf(context).find(requestId);
  if (request === undefined) throw new ServiceFailure("The request no longer exists.", { isFinal: true });
  return request;
}

function requestsOf({ scope, services }: JobContext): Requests {
  return new Requests({ scope, features: services.features });
}

function requireSettled(sending: Sending | undefined, at: string = new Date().toISOString()): void {
  if ((sending?.settlesAt ?? "") > at)
    throw new ServiceFailure("The PMS gave no answer, and may still post it.");
}

class Posting {
  #request: HotelRequest;
  readonly #context: JobContext;

  constructor(request: HotelRequest, context: JobContext) {
    this.#request = request;
    this.#context = context;
  }

  async deliver(): Promise<Step> {
    if (!isBeingPosted(this.#request)) return this.#step("nothing to post", []);
    if (this.#isCalledOff) return this.#callOff();
    const connection = await new Connections(this.#context.database).find(this.#request.propertyId);
    if (connection === undefined) return this.giveBack("The hotel's PMS is no longer connected.");
    if (connection.revokedAt !== null) {
      const reason = "The PMS has refused our credentials, and an admin must connect it again.";
      if (!connection.isPosting) return this.giveBack(reason);
      throw new ServiceFailure(reason);
    }
    try {
      return await this.#deliverThrough(await openLink(connection, this.#context));
    } catch (error) {
      const isFinal = error instanceof PmsFailure && error.kind === "refused";
      // Once it may have landed, only the folio can settle it, so the reading goes on.
      if (isFinal && this.#request.posting === "queued") return this.giveBack(error.message);
      throw error;
    }
  }

  /** Returns it to the to-post list, once a person who looks at the folio can believe what they see. */
  async giveBack(reason: string): Promise<Step> {
    if (this.#isCalledOff) return this.#callOff();
    requireSettled(await this.#postings.find(this.#request));
    const postingFailure = this.#request.posting === "queued" ? reason : `${reason} ${MAY_BE_THERE}`;
    return this.#move("returned to staff", { posting: "failed", postingFailure: maskCards(postingFailure) });
  }

  get #postings(): PmsPostings {
    return new PmsPostings(this.#context.scope);
  }

  get #isCalledOff(): boolean {
    return this.#request.status === "reversed" && this.#request.posting === "queued";
  }

  #callOff(): Step {
    return this.#move("called off", { posting: null });
  }

  async #deliverThrough(link: Link): Promise<Step> {
    const { scope, services, database } = this.#context;
    const known = { scope, features: services.features };
    const item = await kindOf(this.#request, known).onFolio?.(this.#request, link.hotel, known);
    if (item === undefined || item instanceof Sentence)
      return this.giveBack(String(item ?? "It is no line on a folio."));
    const notes = await this.#postings.find(this.#request);
    const synced = new SyncedStays(database, link.hotel);
    // It is looked for where it was sent, though a charge's room may since have gone to another booking.
    const [stay] = await (notes?.sentTo
      ? synced.bySourceIds([notes.sentTo])
      : synced.byBookingIds([item.bookingId]));
    if (stay === undefined || notes === undefined)
      return this.giveBack("The booking is not one from the connected PMS.");

    const readAt = new Date().toISOString();
    const [folio] = await readFolios(link, [stay]);
    const found = folio && (await this.#readBack(link, folio, item));
    if (found) return found;
    if (this.#request.posting === "sent")
      throw new ServiceFailure("The PMS took it, and does not show it yet.");
    if (this.#request.posting === "unknown") {
      requireSettled(notes, readAt);
      await this.#commit(link, "not on the folio", { posting: "queued" }, NOT_SENT);
      if (stay.bookingId !== item.bookingId) return this.#deliverThrough(link);
    }
    if (this.#isCalledOff) return this.#callOff();
    if (!link.connection.isPosting) return this.giveBack("Posting was turned off.");

    const obstacle = item.obstacleIn?.(folio?.lines ?? []);
    if (obstacle) return this.giveBack(String(obstacle));
    const hold = item.amountMinor < 0 && (await this.#holdOn(link, stay, notes));
    if (hold) return this.#move("held", { posting: "held", postingFailure: String(hold) });
    await this.#send(link, stay, {
      id: this.#request.requestId,
      attempt: notes.attempt,
      amountMinor: item.amountMinor,
      text: item.text,
    });

    const [after] = await readFolios(link, [stay]);
    const posted = after && (await this.#readBack(link, after, item));
    if (posted) return posted;
    throw new ServiceFailure("The PMS took it, and does not show it yet.");
  }

  async #holdOn(
    { pms, hotel }: Link,
    { sourceId, bookingId }: SyncedStay,
    notes: PostingNotes,
  ): Promise<Sentence | undefined> {
    const givenBack = await new Credits(this.#context.scope).givenBackOn({
      propertyId: hotel.propertyId,
      bookingId,
    });
    return holdOnCredit(await pms.readStay(sourceId), notes, givenBack);
  }

  /** That it may have landed is written down first, so that a crash at any point leads to a reading and not to a second line. */
  async #send(link: Link, { sourceId }: SyncedStay, posting: PmsPosting): Promise<void> {
    const settlingIn = (ms: number): Sending => ({
      sentTo: sourceId,
      settlesAt: later(new Date().toISOString(), ms),
    });
    await this.#commit(
      link,
      "sending",
      { posting: "unknown" },
      settlingIn(3 * PMS_TIMEOUT_MS + SETTLE_MS.unanswered),
    );
    try {
      await link.pms.post(sourceId, posting);
    } catch (error) {
      if (!(error instanceof PmsFailure)) throw error;
      const settleMs = SETTLE_MS[error.status === PMS_OWN_STATUS ? "answered" : "unanswered"];
      if (error.kind === "unknown")
        await this.#commit(link, "no usable answer", { posting: "unknown" }, settlingIn(settleMs));
      else await this.#commit(link, "not taken", { posting: "queued" }, NOT_SENT);
      // The folio has just been read with the same credentials, so it is the right to post that is missing.
      throw error.kind === "unauthorized" ? new PmsFailure("refused", error.message) : error;
    }
    await this.#commit(link, "taken", { posting: "sent" }, { sentTo: sourceId, settlesAt: null });
  }

  /** undefined while no line names the request. */
  async #readBack(link: Link, folio: Folio, item: FolioItem): Promise<Step | undefined> {
    const lines = linesNaming(this.#request.requestId, folio.lines);
    const transition = postedTransition(this.#request);
    if (lines[0] === undefined || transition === undefined) return undefined;
    // Another line that cannot be stored is for the sync to report, and does not unmake this one.
    const planned = await planFolios(link, [folio], this.#context).catch((error) => {
      if (!(error instanceof PmsFailure)) throw error;
    });
    const stored = planned?.changes ?? [];
    const shownMinor = lines.reduce((sum, line) => sum + line.amountMinor, 0);
    if (shownMinor !== item.amountMinor) {
      const [shown, meant] = [shownMinor, item.amountMinor].map((minor) =>
        formatMinor(minor, link.hotel.currency),
      );
      const postingFailure = `The folio shows ${shown} for it, and should show ${meant}. Correct that line in the PMS, and do not add another.`;
      return this.#move("wrong on the folio", { posting: "failed", postingFailure }, stored);
    }

    const { scope, services, now, database } = this.#context;
    const facts: RecordFacts = {};
    const caller = { groupId: database.groupId, personId: "the PMS connection", role: "admin" } as const;
    const moving = {
      scope,
      now,
      caller,
      features: services.features,
      note: (more: RecordFacts) => void Object.assign(facts, more),
    };
    const { changes } = close(this.#request, transition, { reference: lines[0].id, posting: "sent" }, moving);
    const step = this.#step("posted", [...changes, ...stored]);
    return { ...step, facts: { ...step.facts, ...facts } };
  }

  /** A reversal may have come meanwhile, so it starts from the request as it now stands. Only "sending" must not. */
  async #commit(link: Link, detail: string, outcome: RequestOutcome, sending: Sending): Promise<void> {
    if (this.#request.posting !== "queued") this.#request = await requestNamed(this.#request, this.#context);
    const noted = this.#postings.noteSending(this.#request, sending);
    await commitLinked(POST.name, link, this.#move(detail, outcome, [noted]), this.#context);
    this.#request = { ...this.#request, ...outcome };
  }

  #move(detail: string, outcome: RequestOutcome, more: readonly Change[] = []): Step {
    return this.#step(detail, [...requestsOf(this.#context).advance(this.#request, outcome), ...more]);
  }

  #step(detail: string, changes: readonly Change[]): Step {
    const { requestId, propertyId, bookingId } = this.#request;
    return {
      facts: { detail, request: requestId, property: propertyId, ...(bookingId && { booking: bookingId }) },
      changes,
    };
  }
}
