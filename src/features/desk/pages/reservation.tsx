import { Card, Empty, Facts, type Markup, Table } from "../../../engine/pages/components.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import { showMoney } from "../../../kernel/money.ts";
import type { showBooking } from "../tools/show-booking.ts";

type Reservation = NonNullable<ReturnType<typeof showBooking.output.view>["reservation"]>;

interface Props {
  readonly reservation: Reservation;
}

/** What only a booking that was made here has. */
export function ReservationCards({ reservation }: Props): Markup {
  return (
    <>
      <div class="columns">
        <Travelers reservation={reservation} />
        <Price reservation={reservation} />
      </div>
      <Payments reservation={reservation} />
    </>
  );
}

function Travelers({ reservation: { kind, travelers } }: Props): Markup {
  type Traveler = Reservation["travelers"][number];
  const who = {
    label: "Name",
    cell: ({ name, email }: Traveler): Markup => (
      <>
        {name}
        <small>{email}</small>
      </>
    ),
  };
  const seat = { label: "Seat", cell: (traveler: Traveler): string => traveler.seat ?? "Not chosen" };
  return (
    <Card title="Travelers">
      <Table rows={travelers} columns={kind === "stay" ? [who] : [who, seat]} />
    </Card>
  );
}

function Price({ reservation }: Props): Markup {
  const { price, coupon, discount, points, points_value, is_overridden, total } = reservation;
  const lines = [
    price && { label: "Price", amount: showMoney(price) },
    coupon !== null && discount && { label: `Coupon ${coupon}`, amount: `− ${showMoney(discount)}` },
    points !== 0 && points_value && { label: `${points} points`, amount: `− ${showMoney(points_value)}` },
    total && {
      label: is_overridden ? "Total, as set by a manager" : "Total",
      amount: <strong>{showMoney(total)}</strong>,
    },
  ];
  return (
    <Card title="Price">
      <Table
        rows={lines.filter((line) => line !== false && line !== null)}
        columns={[
          { label: "Item", cell: ({ label }) => label },
          { label: "Amount", isNumber: true, cell: ({ amount }) => amount },
        ]}
      />
    </Card>
  );
}

function Payments({ reservation }: Props): Markup {
  const { status, payments, returns, payment_method, paid, refunded, refund_pending } = reservation;
  const isOwed = payment_method === "on_arrival" && status !== "cancelled";
  const empty = (
    <Empty title={isOwed ? "To be paid on arrival" : "No payments"}>
      A payment taken on the hotel's terminal appears here once staff record it.
    </Empty>
  );
  return (
    <Card title="Payments">
      {payments.length > 0 && (
        <Facts
          of={{
            Received: paid && showMoney(paid),
            Refunded: refunded && showMoney(refunded),
            "Approved, still to pay back":
              refund_pending && Number(refund_pending.amount) > 0 ? showMoney(refund_pending) : null,
          }}
        />
      )}
      {(payments.length > 0 || returns.length === 0) && (
        <Table
          rows={payments}
          empty={empty}
          columns={[
            { label: "Reference", cell: ({ reference }) => reference },
            {
              label: "Recorded",
              cell: (payment) => `${showWhen(payment.recorded_at)} by ${payment.recorded_by}`,
            },
            { label: "Amount", isNumber: true, cell: ({ amount }) => showMoney(amount) },
          ]}
        />
      )}
      {returns.length > 0 && (
        <Table
          rows={returns}
          columns={[
            {
              label: "Charged and not kept",
              cell: ({ details, asked_at }) => (
                <>
                  {details}
                  <small>{showWhen(asked_at)}</small>
                </>
              ),
            },
            {
              label: "Return",
              cell: ({ state, posting, to_post }) =>
                state === "closed"
                  ? to_post.done
                  : posting === "failed"
                    ? to_post.status
                    : "On its way back to the card",
            },
            { label: "Amount", isNumber: true, cell: ({ amount }) => amount && showMoney(amount) },
          ]}
        />
      )}
    </Card>
  );
}
