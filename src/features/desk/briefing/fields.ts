import {
  flag,
  integer,
  list,
  markedText,
  money,
  nullable,
  only,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { openEarlierFields } from "../../finance/index.ts";

const manager = only("manager");

const stayFields = {
  booking_id: staff(text),
  guest_name: staff(text),
  room: staff(nullable(text)),
  status: staff(text),
  has_notes: staff(flag),
  special: staff(
    list(markedText),
    "VIP, time of arrival, children, notes and requests. One that ends in … goes on in get_booking.",
  ),
};

const departureFields = { ...stayFields, owes: staff(nullable(money), "As the PMS last said.") };

const waitingFields = {
  request_id: staff(text),
  kind: staff(text),
  booking_id: staff(nullable(text)),
  guest_name: staff(nullable(text)),
  room: staff(nullable(text)),
  amount: staff(nullable(money)),
  details: staff(markedText),
  particulars: staff(nullable(sentence)),
  why_waiting: staff(nullable(sentence)),
};

const countFields = {
  arrivals: staff(integer),
  departures: staff(integer),
  in_house: staff(integer, "Here now, or due tonight."),
  waiting: staff(integer),
  to_post: staff(integer),
};

const checkFields = { check: staff(text), date: staff(text), difference: staff(nullable(money)) };

export const hotelDayFields = {
  property: staff(text),
  name: staff(text),
  date: staff(text),
  counts: staff(record(countFields)),
  arrivals: staff(list(record(stayFields)), "Those with something special first."),
  departures: staff(list(record(departureFields))),
  waiting: staff(list(record(waitingFields)), "Oldest first."),
  needs_you: manager(
    list(record(waitingFields)),
    "Money that waits for a manager. It is not repeated in waiting.",
  ),
  failed_checks: manager(list(record(checkFields)), "run_morning_checks with check says what is wrong."),
  open_earlier: manager(
    list(record({ check: staff(text), date: staff(text), ...openEarlierFields })),
    "Checks with exceptions of earlier days that are still open.",
  ),
  unchecked: manager(list(text), "Morning checks that lacked data. They did not pass."),
  credits_this_week: manager(
    nullable(record({ count: staff(integer), amount: staff(money) })),
    "Granted, of those asked in the seven days up to the date.",
  ),
  as_of: staff(
    nullable(text),
    "Of the bookings. null if none were ever loaded, and then the counts say nothing.",
  ),
};

export type DayValues = Omit<ValuesOf<typeof hotelDayFields>, "arrivals"> & {
  readonly arrivals: readonly StayValues[];
};
export type StayValues = ValuesOf<typeof departureFields>;
export type WaitingValues = ValuesOf<typeof waitingFields>;
