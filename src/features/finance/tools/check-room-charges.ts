import { integer, money, nullable, sentence, staff, text } from "../../../engine/tools/shapes.ts";
import { money as moneyOf, moneyOrNull } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import { roomCharges } from "../checks/room-charges.ts";
import { hasLiveFix } from "../rules/posted-charges.ts";
import { defineCheck } from "./define-check.ts";

export const checkRoomCharges = defineCheck({
  check: roomCharges,
  title: "Check room charges",
  description:
    "Finds POS checks signed to a room that are not on its folio as signed, with the charge to propose.",
  totals: {
    fields: { checks: staff(integer), signed: staff(money), posted: staff(money) },
    values: ({ count, signedMinor, postedMinor }, { hotel }) => ({
      checks: count,
      signed: moneyOf(signedMinor, hotel.currency),
      posted: moneyOf(postedMinor, hotel.currency),
    }),
  },
  exception: {
    fields: {
      problem: staff(text, "missing, short, over or wrong_room."),
      outlet: staff(text),
      check_number: staff(text),
      closed_at: staff(text, "On the hotel's clock."),
      room: staff(nullable(text)),
      booking_id: staff(nullable(text), "Who held the room then."),
      posted: staff(money),
      net: staff(nullable(money), "With vat and tip, what is still to post."),
      vat: staff(nullable(money)),
      tip: staff(nullable(money)),
    },
    values: ({ problem, check, room, stay, postedMinor, split }, { hotel: { currency } }) => ({
      problem,
      outlet: check.outlet,
      check_number: check.checkNumber,
      closed_at: check.closedAt,
      room,
      booking_id: stay?.bookingId ?? null,
      posted: moneyOf(postedMinor, currency),
      net: moneyOrNull(split?.netMinor ?? null, currency),
      vat: moneyOrNull(split?.taxMinor ?? null, currency),
      tip: moneyOrNull(split?.tipMinor ?? null, currency),
    }),
  },
  fix: {
    tool: "propose_folio_charge",
    fields: {
      property: staff(text),
      date: staff(text),
      outlet: staff(text),
      check_number: staff(text),
      reason: staff(sentence),
    },
    values: ({ check, room, split, spent }, { hotel }) =>
      split === null || room === null || hasLiveFix({ check, spent })
        ? null
        : {
            property: hotel.propertyId,
            date: check.date,
            outlet: check.outlet,
            check_number: check.checkNumber,
            reason: say`The check was signed to room ${room} and is not on the folio in full.`,
          },
  },
});
