import { Badge, type Markup, type Tone } from "../../../engine/pages/components.tsx";
import { showWord } from "../../../engine/pages/format.ts";
import type { BookingStatus } from "../rules.ts";

const TONES: Readonly<Record<BookingStatus, Tone>> = {
  pending: "warn",
  confirmed: "info",
  in_house: "good",
  checked_out: "neutral",
  cancelled: "bad",
  no_show: "bad",
  lapsed: "neutral",
};

export function BookingStatusBadge({ status }: { status: string }): Markup {
  return <Badge tone={TONES[status as BookingStatus]}>{showWord(status)}</Badge>;
}
