import type { ToolContext } from "../../../engine/tools/define.ts";
import {
  everyone,
  markedText,
  money,
  nullable,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { money as inCurrency, type Money, moneyOrNull } from "../../../kernel/money.ts";
import { ownWords } from "../../../kernel/sentence.ts";
import { consoleLink, detailsOf } from "../filing.ts";
import { kindOf, toPostWordsOf } from "../kind.ts";
import { describeParticulars } from "../services/rules.ts";
import { hasComeBack, stateOf } from "../statuses.ts";
import type { HotelRequest, NamedRequest } from "../store/requests.ts";

export const requestFields = {
  request_id: everyone(text),
  kind: everyone(text),
  status: everyone(text),
  state: everyone(text, "waiting, granted or closed."),
  details: everyone(markedText),
  particulars: everyone(nullable(sentence), "The dates, time, activity, ages or room asked for."),
  amount: everyone(nullable(money)),
  booking_id: everyone(nullable(text)),
  property: everyone(text),
  asked_by: staff(nullable(text)),
  asked_role: staff(text),
  asked_at: everyone(text),
  expires_at: everyone(nullable(text), "While it waits."),
  note: everyone(nullable(text), "Given with the decision, such as why it was rejected."),
  reference: staff(nullable(text), "In the PMS, once posted."),
  posting: staff(nullable(text), "By the PMS connection: queued, sent, unknown or failed."),
  posting_failure: staff(nullable(text)),
  approval_url: staff(nullable(sentence), "Where a person decides, while it waits."),
};

export function requestValues(request: NamedRequest, context: ToolContext): ValuesOf<typeof requestFields> {
  const state = stateOf(request.status);
  return {
    request_id: request.requestId,
    kind: request.kind,
    status: request.status,
    state,
    details: detailsOf(request),
    particulars: request.particulars && describeParticulars(request.particulars),
    amount: moneyOrNull(request.amountMinor, request.currency),
    booking_id: request.bookingId,
    property: request.propertyId,
    asked_by: request.askerName,
    asked_role: request.askedRole,
    asked_at: request.askedAt,
    expires_at: state === "waiting" ? request.expiresAt : null,
    note: request.note,
    reference: request.reference,
    posting: hasComeBack(request) ? "failed" : request.posting,
    posting_failure: request.postingFailure,
    approval_url: state === "waiting" ? consoleLink(request, context) : null,
  };
}

/** With the words that the console shows it by. */
export const requestRowFields = {
  ...requestFields,
  name: staff(sentence),
  amount_word: staff(sentence),
  to_post: staff(
    record({
      status: staff(sentence),
      instruction: staff(sentence),
      reference_label: staff(sentence),
      button: staff(sentence),
      done: staff(sentence),
    }),
  ),
};

export function requestRowValues(
  request: NamedRequest,
  context: ToolContext,
): ValuesOf<typeof requestRowFields> {
  const kind = kindOf(request, context);
  const { name, amountWord = "of" } = kind;
  const { status, instruction, referenceLabel, button, done } = toPostWordsOf(request, kind);
  return {
    ...requestValues(request, context),
    name: ownWords(name),
    amount_word: ownWords(amountWord),
    to_post: {
      status: ownWords(status),
      instruction: ownWords(instruction),
      reference_label: ownWords(referenceLabel),
      button: ownWords(button),
      done: ownWords(done),
    },
  };
}

export function amountOf(request: HotelRequest): Money {
  return inCurrency(request.amountMinor ?? 0, request.currency);
}
