// Keeps the demo's finance story on its hotel's last closed date.

import { type Administration, asOperator, performAs } from "../../engine/pipeline/operation.ts";
import type { Services } from "../../engine/services.ts";
import { lastClosedDate } from "../../features/finance/rules/findings.ts";
import { hotelsOf, updateProperty } from "../../features/hotels/operations/hotels.ts";
import type { Property } from "../../features/hotels/store/hotels.ts";
import type { Caller } from "../../kernel/caller.ts";
import { businessDate, localTime } from "../../kernel/dates.ts";
import { denied } from "../../kernel/refusal.ts";
import { holds } from "../../kernel/roles.ts";
import { storyStay } from "../bookings.ts";
import { ACCOUNTS, STORY_HOTEL, VAT_PERCENT } from "../finance/books.ts";
import { LOST_CHECK, storyEndingOn } from "../finance/story.ts";
import { COASTAL } from "../groups.ts";
import { clearFinance, closingsOfCheck } from "../store.ts";
import { load } from "./rows.ts";

/** The kind that the story loads last, so that its date shows a load that was finished. */
const LAST_KIND = "budgets";

/** Loads the story unless today's is there. It adds and amends the demo's own rows, and removes nothing. */
export async function fillFinance(admin: Administration): Promise<void> {
  const hotels = hotelsOf(admin.services.database(admin.group.groupId));
  const hotel = await hotels.find(STORY_HOTEL);
  if (hotel === undefined) return;
  const asOf = await hotels.asOf(hotel, LAST_KIND);
  if (asOf === null) {
    await updateProperty(admin, STORY_HOTEL, { vat_percent: VAT_PERCENT });
    await load(admin, "accounts", ACCOUNTS);
  }
  const today = businessDate(new Date().toISOString(), hotel);
  if (asOf === null || businessDate(asOf, hotel) < today) await loadStory(admin, hotel);
}

/** For a server that stays up from one day to the next. */
export async function refreshDemo(services: Services): Promise<void> {
  const group = await services.directory.group(COASTAL.id);
  if (group?.isDemo && services.settings.DEPLOYMENT !== "real")
    await fillFinance({ services, group, by: "operator" });
}

export function mayResetDemo({ role, properties }: Caller, group: Administration["group"]): boolean {
  const seesTheHotel = properties === null || properties.includes(STORY_HOTEL);
  return group.isDemo && group.demoGuestEmail !== null && holds(role, "finance:read") && seesTheHotel;
}

/** Brings the four problems back. */
export async function resetDemo(services: Services, caller: Caller): Promise<void> {
  const admin = await asOperator(services, caller.groupId);
  const hotel = await performAs(services, caller, "demo.reset", {}, async ({ database, note }) => {
    const found = mayResetDemo(caller, admin.group) ? await hotelsOf(database).find(STORY_HOTEL) : undefined;
    if (found === undefined) throw denied`Only the demo can be reset, by its finance staff or a manager.`;
    note({ property: STORY_HOTEL });
    return { result: found, changes: clearFinance(database, STORY_HOTEL) };
  });
  await loadStory(admin, hotel);
}

async function loadStory(admin: Administration, hotel: Property): Promise<void> {
  const now = new Date().toISOString();
  const last = lastClosedDate(now, hotel);
  const closings = await closingsOfCheck(
    admin.services.database(admin.group.groupId),
    STORY_HOTEL,
    String(LOST_CHECK),
  );
  const earlier = new Set(closings.map((closedAt) => closedAt.slice(0, 10)).filter((date) => date < last));
  await load(admin, "bookings", storyStay(localTime(now, hotel.timeZone).date));
  for (const [kind, rows] of Object.entries(storyEndingOn(last, [...earlier]))) {
    await load(
      admin,
      kind,
      rows.map((cells) => ({ ...cells, property: STORY_HOTEL })),
    );
  }
}
