import type { FolioLine, PmsStay } from "../../connectors/pms/pms.ts";
import { type Sentence, say } from "../../kernel/sentence.ts";
import type { Connection } from "./store/connections.ts";
import type { PostingNotes } from "./store/postings.ts";

/** A request's own lines. The line that reverses it names it too, after its own id. */
export function linesNaming(requestId: string, lines: readonly FolioLine[]): FolioLine[] {
  return lines.filter(
    ({ reference, description }) =>
      /REQ-\w+/i.exec(`${reference} ${description}`)?.[0].toUpperCase() === requestId,
  );
}

/** Why a credit that was granted on the booking as we had it must not go to the stay as it is now. */
export function holdOnCredit(
  stay: PmsStay | null,
  { seenStatus, seenTotalMinor }: Pick<PostingNotes, "seenStatus" | "seenTotalMinor">,
  givenBackMinor: number,
): Sentence | undefined {
  if (stay === null) return say`Held: the PMS no longer has this booking.`;
  if (stay.status === "cancelled" && seenStatus !== "cancelled")
    return say`Held: the stay has been cancelled in the PMS since this was granted.`;
  if (seenTotalMinor === null) return undefined;
  if (typeof stay.totalMinor !== "number")
    return say`Held: the PMS gave no total for the booking, so it could not be checked.`;
  if (stay.totalMinor < seenTotalMinor)
    return say`Held: the booking's total has fallen in the PMS since this was granted.`;
  return stay.totalMinor < givenBackMinor
    ? say`Held: the booking's credits and refunds come to more than its total in the PMS.`
    : undefined;
}

/** A code may be typed in either case, and an address with or without the API's path. */
export function isSamePmsHotel(one: Connection, other: Connection): boolean {
  const nameOf = ({ system, hotelCode, baseUrl }: Connection): string =>
    `${system} ${hotelCode.toLowerCase()} ${new URL(baseUrl).origin}`;
  return nameOf(one) === nameOf(other);
}
