import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { formatMinor } from "../../kernel/money.ts";
import { conflict, invalid, notFound } from "../../kernel/refusal.ts";
import type { Property } from "../hotels/index.ts";
import { Loyalty, type Member } from "./store/loyalty.ts";

export interface Spending {
  /** The booking's owner. */
  readonly email: string | null | undefined;
  readonly points: number;
  readonly priceMinor: number;
  readonly hotel: Property;
}

export interface SpentPoints {
  readonly valueMinor: number;
  /** Put them before the booking that spends the points. */
  readonly preconditions: readonly Change[];
}

/** To a guest, anyone else looks like someone who is no member. */
export async function findMember(email: Spending["email"], { scope }: ToolContext): Promise<Member> {
  const member = email ? await new Loyalty(scope).find(email) : undefined;
  if (member === undefined) {
    throw notFound`No such loyalty member. Check the email; a guest can reach only the account under their own.`;
  }
  return member;
}

/** Spending no points needs no membership. */
export async function spendPoints(
  { email, points, priceMinor, hotel }: Spending,
  context: ToolContext,
): Promise<SpentPoints> {
  if (!Number.isSafeInteger(points) || points < 0) throw invalid`points must be a whole number, 0 or more.`;
  if (points === 0) return { valueMinor: 0, preconditions: [] };

  const member = await findMember(email, context);
  if (hotel.pointValueMinor === 0) throw invalid`This hotel does not take points. Book without them.`;
  if (points > member.balance) {
    throw conflict`The balance is ${member.balance} points, so ${points} cannot be spent. Use fewer.`;
  }
  const valueMinor = points * hotel.pointValueMinor;
  if (valueMinor > priceMinor) {
    const price = formatMinor(priceMinor, hotel.currency);
    const most = Math.floor(priceMinor / hotel.pointValueMinor);
    throw invalid`${points} points are worth more than the price, ${price}. Use at most ${most}.`;
  }
  return { valueMinor, preconditions: [new Loyalty(context.scope).covers(member, points)] };
}
