import type { ToolContext } from "../../../engine/tools/define.ts";
import {
  everyone,
  money,
  nullable,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { money as inCurrency, type Money, moneyOrNull } from "../../../kernel/money.ts";
import { consoleLink } from "../filing.ts";
import { stateOf } from "../rules.ts";
import type { HotelRequest, NamedRequest } from "../store/requests.ts";

export const requestFields = {
  request_id: everyone(text),
  kind: everyone(text),
  status: everyone(text),
  state: everyone(text, "waiting, granted or closed."),
  details: everyone(text),
  amount: everyone(nullable(money)),
  booking_id: everyone(nullable(text)),
  property: everyone(text),
  asked_by: staff(nullable(text)),
  asked_role: staff(text),
  asked_at: everyone(text),
  expires_at: everyone(nullable(text), "While it waits."),
  note: everyone(nullable(text), "Given with the decision, such as why it was rejected."),
  reference: staff(nullable(text), "In the PMS, once posted."),
  approval_url: staff(nullable(sentence), "Where a person decides, while it waits."),
};

export function requestValues(request: NamedRequest, context: ToolContext): ValuesOf<typeof requestFields> {
  const state = stateOf(request.status);
  return {
    request_id: request.requestId,
    kind: request.kind,
    status: request.status,
    state,
    details: request.details,
    amount: moneyOrNull(request.amountMinor, request.currency),
    booking_id: request.bookingId,
    property: request.propertyId,
    asked_by: request.askerName,
    asked_role: request.askedRole,
    asked_at: request.askedAt,
    expires_at: state === "waiting" ? request.expiresAt : null,
    note: request.note,
    reference: request.reference,
    approval_url: state === "waiting" ? consoleLink(request, context) : null,
  };
}

export function amountOf(request: HotelRequest): Money {
  return inCurrency(request.amountMinor ?? 0, request.currency);
}
