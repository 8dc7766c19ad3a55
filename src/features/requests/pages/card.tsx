import { Badge, Card, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { showDate, showWhen, showWord } from "../../../engine/pages/format.ts";
import { showMoney } from "../../../kernel/money.ts";
import { bookingPath } from "../../bookings/pages/index.ts";
import { Decisions, type Place, type ShownRequest } from "./decisions.tsx";
import { FixDetails } from "./details.tsx";
import { OutcomeNotice } from "./outcome.tsx";
import { RequestStatusBadge, type Row, requestTitle } from "./status.tsx";

type Review = NonNullable<ShownRequest["review"]>;

interface Props {
  readonly request: ShownRequest;
  readonly place: Place;
  /** It was just decided, so it says what was done and has no button for a second click to land on. */
  readonly isDecided: boolean;
}

/** A request with all that is needed to decide it, the same in a queue and on its own page. */
export function RequestCard({ folds, ...props }: Props & { folds?: true }): Markup {
  const { request, place, isDecided } = props;
  const { request_id, state, alike } = request;
  const wasRejected = state === "waiting" && alike.some(({ status }) => status === "rejected");
  return (
    <div
      id={request_id}
      class={isDecided ? "request-card decided" : "request-card"}
      tabindex={isDecided ? -1 : undefined}
    >
      <Card
        title={<a href={`${place.base}/requests/${request_id}`}>{requestTitle(request)}</a>}
        aside={
          <span>
            {wasRejected && <Badge tone="bad">Rejected before</Badge>}{" "}
            <RequestStatusBadge request={request} />
          </span>
        }
      >
        <Stay request={request} base={place.base} />
        {folds && !isDecided ? (
          <details class="fold">
            <summary>Review</summary>
            <Body {...props} />
          </details>
        ) : (
          <Body {...props} />
        )}
        {isDecided && folds && <small class="list-goes-on">The rest of the list is below.</small>}
      </Card>
    </div>
  );
}

function Body({ request, place, isDecided }: Props): Markup {
  const { status, state, review, alike } = request;
  return (
    <div class="stack">
      <div class="request">
        <div class="stack">
          {request.fix && <FixDetails fix={request.fix} />}
          <blockquote class="prose">{request.details}</blockquote>
          {request.particulars && <p>Asked for: {request.particulars}</p>}
          <Byline request={request} />
          {!isDecided && state !== "closed" && alike.length > 0 && (
            <Alike requests={alike} base={place.base} />
          )}
        </div>
        {review && <WhatWouldChange review={review} />}
      </div>
      {request.warning && <Notice tone="warn">{request.warning}</Notice>}
      {(isDecided || status === "reversed") && <OutcomeNotice request={request} />}
      {!isDecided && <Decisions request={request} place={place} />}
    </div>
  );
}

function Alike({ requests, base }: { requests: readonly Row[]; base: string }): Markup {
  return (
    <div class="alike">
      <h3>Similar requests on this booking</h3>
      {requests.map((other) => (
        <p>
          <a href={`${base}/requests/${other.request_id}`}>{requestTitle(other)}</a>{" "}
          <RequestStatusBadge request={other} />{" "}
          <small>
            {showWhen(other.asked_at)} · “{other.details}”
          </small>
          {other.status === "rejected" && <strong>Reason: {other.note}</strong>}
        </p>
      ))}
    </div>
  );
}

/** Finance sees no guest and cannot open the booking, so gets its id alone. */
function Stay({ request, base }: { request: ShownRequest; base: string }): Markup {
  const { stay, hotel, property, booking_id } = request;
  if (!stay || booking_id === null) return <p>{joined([booking_id, hotel])}</p>;
  return (
    <p>
      <strong>{stay.guest_name}</strong> ·{" "}
      {joined([
        stay.room && `Room ${stay.room}`,
        `${showDate(stay.check_in)} – ${showDate(stay.check_out)}`,
        hotel,
      ])}{" "}
      · <a href={bookingPath(base, { property, booking_id })}>{booking_id}</a>{" "}
      {stay.status === "cancelled" && <Badge tone="bad">Cancelled</Badge>}
    </p>
  );
}

function Byline({ request }: { request: ShownRequest }): Markup {
  const { asked_by, asked_role, asked_at, agreed_by, granted_by, expires_at } = request;
  const asker = asked_by === null ? "the guest" : `${asked_by} (${showWord(asked_role).toLowerCase()})`;
  // An admin has no tools, so that role is the server's own.
  if (asked_role === "admin") return <small>{`Filed by ${asked_by} ${showWhen(asked_at)}`}</small>;
  const steps = [
    `Asked by ${asker} ${showWhen(asked_at)}`,
    agreed_by && `${agreed_by} has agreed`,
    granted_by && `Granted by ${granted_by}`,
    expires_at && `Expires ${showWhen(expires_at)}`,
  ];
  return <small>{joined(steps)}</small>;
}

function WhatWouldChange({ review }: { review: Review }): Markup {
  const { effects, consequences, reasons, obstacle } = review;
  return (
    <div class="review">
      {effects.map((effect) => (
        <Movement effect={effect} />
      ))}
      {consequences.map((consequence) => (
        <p>{consequence}</p>
      ))}
      {reasons.map((reason) => (
        <small>{reason}</small>
      ))}
      {obstacle && <strong>{obstacle}</strong>}
    </div>
  );
}

function Movement({
  effect: { label, before, after, total },
}: {
  effect: Review["effects"][number];
}): Markup {
  return (
    <div class="effect">
      <small>{label}</small>
      <p>
        {showMoney(before)} <span aria-hidden="true">→</span>
        <span class="unseen">would become</span> <strong>{showMoney(after)}</strong>
      </p>
      {total && (
        <progress value={Number(after.amount)} max={Number(total.amount)} aria-label="Share of the total" />
      )}
      {total && <small>of a total of {showMoney(total)}</small>}
    </div>
  );
}

function joined(parts: readonly (string | null)[]): string {
  return parts.filter(Boolean).join(" · ");
}
