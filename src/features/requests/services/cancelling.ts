// A service request cancels nothing, so one that asks for that is pointed to the tool that does.

import { type Sentence, say } from "../../../kernel/sentence.ts";
import { plainWords } from "../../../kernel/words.ts";
import type { Booking } from "../../bookings/index.ts";

const STAY = "(?:stay|booking|reservation|trip)";
const WHICH = "(?:(?:of|my|our|the|this|that|his|her|their|guests|whole|entire|hotel|room|upcoming) )*";
const ASKS = [
  new RegExp(
    `\\bcancel(?:l?ing|lation)? ${WHICH}${STAY}\\b(?! (?:at|for) (?:the )?(?:spa|restaurant|dinner|lunch))`,
  ),
  new RegExp(`\\b(?:my|our|the|this) ${STAY} (?:to be )?cancell?ed\\b`),
  /\b(?:please|to|must) cancel(?: it)?(?: please)?$|^(?:please )?cancel(?: it)?(?: please)?$/,
  /\b(?:buchung|reservierung|aufenthalt) (?:\w+ )?stornier|\bstornier\w* (?:\w+ ){0,3}(?:buchung|reservierung|aufenthalt)\b/,
  /\b(?:annul|cancel)(?:er|ez|ar|e|en|are) (?:\w+ ){1,2}(?:reservation|sejour|reserva|estancia|prenotazione)\b/,
];
const DENIES = /\b(?:not|dont|never) (?:want to |wish to )?cancel/;

export function asksToCancelStay(details: string): boolean {
  return details
    .split(/[.,;:!?\n]/)
    .map((clause) => plainWords(clause).join(" "))
    .some((words) => !DENIES.test(words) && ASKS.some((pattern) => pattern.test(words)));
}

export function cancellingWarnings(details: string, { status }: Pick<Booking, "status">): Sentence[] {
  if (status === "cancelled" || status === "lapsed" || !asksToCancelStay(details)) return [];
  return [
    say`This request does not cancel the booking, even once it is marked done. To cancel the stay, use request_cancellation.`,
  ];
}
