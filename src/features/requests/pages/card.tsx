import { Badge, Card, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { showMoney, showWhen, showWord } from "../../../engine/pages/format.ts";
import { bookingPath } from "../../bookings/pages/index.ts";
import { Decisions, type Place, type ShownRequest } from "./decisions.tsx";
import { FixDetails } from "./details.tsx";
import { RequestStatusBadge, requestTitle, undoInPms } from "./status.tsx";

type Review = NonNullable<ShownRequest["review"]>;

/** A request with all that is needed to decide it, the same in a queue and on its own page. */
export function RequestCard({ request, place }: { request: ShownRequest; place: Place }): Markup {
  const { request_id, status, review, reference } = request;
  return (
    <Card
      title={<a href={`${place.base}/requests/${request_id}`}>{requestTitle(request)}</a>}
      aside={<RequestStatusBadge request={request} />}
    >
      <div class="request">
        <div class="stack">
          <Stay request={request} base={place.base} />
          {request.fix && <FixDetails fix={request.fix} />}
          <blockquote class="prose">{request.details}</blockquote>
          <Byline request={request} />
        </div>
        {review && <WhatWouldChange review={review} />}
      </div>
      {status === "reversed" && reference !== null && <Notice tone="warn">{undoInPms(reference)}</Notice>}
      {request.warning && <Notice tone="warn">{request.warning}</Notice>}
      <Decisions request={request} place={place} />
    </Card>
  );
}

/** Finance sees no guest and cannot open the booking, so gets its id alone. */
function Stay({ request, base }: { request: ShownRequest; base: string }): Markup {
  const { stay, hotel, property, booking_id } = request;
  if (!stay || booking_id === null) return <p>{joined([booking_id, hotel])}</p>;
  return (
    <p>
      <strong>{stay.guest_name}</strong> · {joined([stay.room && `Room ${stay.room}`, hotel])} ·{" "}
      <a href={bookingPath(base, { property, booking_id })}>{booking_id}</a>{" "}
      {stay.status === "cancelled" && <Badge tone="bad">Cancelled</Badge>}
    </p>
  );
}

function Byline({ request }: { request: ShownRequest }): Markup {
  const { asked_by, asked_role, asked_at, agreed_by, granted_by, expires_at } = request;
  const asker = asked_by === null ? "the guest" : `${asked_by} (${showWord(asked_role).toLowerCase()})`;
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
