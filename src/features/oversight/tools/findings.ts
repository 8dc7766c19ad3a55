import type { ToolContext } from "../../../engine/tools/define.ts";
import { DAY_MS, later } from "../../../kernel/dates.ts";
import { limitsAt, Properties, type Property } from "../../hotels/index.ts";
import { type Access, AccessReview } from "../store/access-review.ts";
import {
  type Cluster,
  Controls,
  type CreditSum,
  type GrantedCredit,
  type LimitsByHotel,
  type Period,
} from "../store/controls.ts";

export const MAX_ROWS = 100;
const DORMANT_DAYS = 30;
const ROTATION_DAYS = 90;

/** The report's lists, each with one row more than is shown if it has to be cut. */
export type Findings = Readonly<{
  credits_by_person: CreditSum[];
  credits_by_approver: CreditSum[];
  near_booking_limit: (Cluster & { limitMinor: number })[];
  near_day_limit: (Cluster & { limitMinor: number })[];
  split_credits: (Cluster & { bookingId: string })[];
  unposted_credits: GrantedCredit[];
  dormant_access: Access[];
  keys_to_rotate: Access[];
}>;

export async function findingsAt(
  hotel: Property | undefined,
  period: Period,
  { scope, settings, now }: ToolContext,
): Promise<Findings> {
  const [controls, access] = [new Controls(scope, hotel), new AccessReview(scope, hotel)];
  const limits = limitsOf(await new Properties(scope).all(), settings.FRONT_DESK_CREDIT_LIMIT);
  const rows = MAX_ROWS + 1;
  const reads = {
    credits_by_person: controls.creditsByAsker(period, rows),
    credits_by_approver: controls.creditsByApprover(period, rows),
    near_booking_limit: controls.nearLimit("booking", { period, limits }, rows),
    near_day_limit: controls.nearLimit("day", { period, limits }, rows),
    split_credits: controls.splitCredits(period, rows),
    unposted_credits: controls.unpostedCredits(rows),
    dormant_access: access.unusedSince(later(now, -DORMANT_DAYS * DAY_MS), rows),
    keys_to_rotate: access.keysMadeBy(later(now, -ROTATION_DAYS * DAY_MS), rows),
  } satisfies { [Name in keyof Findings]: Promise<Findings[Name]> };
  const lists = await Promise.all(Object.entries(reads).map(async ([name, read]) => [name, await read]));
  return Object.fromEntries(lists);
}

function limitsOf(hotels: readonly Property[], defaultDeskLimit: number | undefined): LimitsByHotel {
  const entries = hotels.map((hotel) => {
    const { desk, manager } = limitsAt(hotel, defaultDeskLimit);
    const managerAlone = hotel.consoleOnlyApprovals ? desk : manager;
    return [hotel.propertyId, { front_desk: desk, manager: managerAlone, approver: manager }];
  });
  return Object.fromEntries(entries);
}
