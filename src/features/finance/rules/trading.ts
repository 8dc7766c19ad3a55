// A hotel's trading figures. Whatever is not known is null, and never zero.
import { daysBetween } from "../../../kernel/dates.ts";
import { scaleMinor } from "../../../kernel/money.ts";
import type { Booking } from "../../bookings/index.ts";
import type { RoomStats } from "./records.ts";

export type Basis = "pms_statistics" | "bookings";

/** Sold rooms that share their dates and price. */
export interface SoldStays extends Pick<Booking, "checkIn" | "checkOut" | "rateMinor" | "totalMinor"> {
  readonly rooms: number;
}

export interface BookedRooms {
  /** The first arrival and the last departure on file. The bookings say nothing of other days. */
  readonly known: { readonly from: string; readonly to: string } | null;
  readonly stays: readonly SoldStays[];
}

export interface Trading {
  readonly roomsSold: number | null;
  readonly roomsAvailable: number | null;
  readonly roomRevenueMinor: number | null;
  readonly foodBeverageMinor: number | null;
}

export interface TradingDay extends Trading {
  readonly date: string;
  readonly basis: Basis | null;
}

export interface Ratios {
  readonly occupancyPercent: number | null;
  readonly adrMinor: number | null;
  readonly revparMinor: number | null;
}

const UNKNOWN: Trading = {
  roomsSold: null,
  roomsAvailable: null,
  roomRevenueMinor: null,
  foodBeverageMinor: null,
};

export function tradingFromStatistics(stats: RoomStats, hotelRooms: number | null): TradingDay {
  return { ...stats, basis: "pms_statistics", roomsAvailable: stats.roomsAvailable ?? hotelRooms };
}

export function tradingFromBookings(
  date: string,
  { known, stays }: BookedRooms,
  hotelRooms: number | null,
): TradingDay {
  if (known === null || date < known.from || date > known.to) return { ...UNKNOWN, date, basis: null };
  const sold = stays.filter(({ checkIn, checkOut }) => checkIn <= date && date < checkOut);
  return {
    date,
    basis: "bookings",
    roomsSold: sumOrNull(sold.map(({ rooms }) => rooms)),
    roomsAvailable: hotelRooms,
    roomRevenueMinor: sumOrNull(sold.map((stay) => revenueOn(date, stay))),
    foodBeverageMinor: null,
  };
}

/** The rate comes first, as a total may hold extras. A total's odd cents fall on its first nights. */
function revenueOn(date: string, stay: SoldStays): number | null {
  const { checkIn, checkOut, rateMinor, totalMinor, rooms } = stay;
  if (rateMinor !== null) return rooms * rateMinor;
  if (totalMinor === null) return null;
  const nights = daysBetween(checkIn, checkOut);
  const oddCent = daysBetween(checkIn, date) < totalMinor % nights ? 1 : 0;
  return rooms * (Math.floor(totalMinor / nights) + oddCent);
}

/** A sum with an unknown part is unknown. */
function sumOrNull(parts: readonly (number | null)[]): number | null {
  return parts.reduce((sum, part) => (sum === null || part === null ? null : sum + part), 0);
}

/** Over the days that have data. */
export function tradingOver(days: readonly TradingDay[]): Trading {
  const known = days.filter(({ basis }) => basis !== null);
  if (known.length === 0) return UNKNOWN;
  const sumOf = (figure: keyof Trading): number | null => sumOrNull(known.map((day) => day[figure]));
  return {
    roomsSold: sumOf("roomsSold"),
    roomsAvailable: sumOf("roomsAvailable"),
    roomRevenueMinor: sumOf("roomRevenueMinor"),
    foodBeverageMinor: sumOf("foodBeverageMinor"),
  };
}

export function ratiosOf({ roomsSold, roomsAvailable, roomRevenueMinor }: Trading): Ratios {
  const perThousand = ratio(roomsSold, 1000, roomsAvailable);
  return {
    occupancyPercent: perThousand === null ? null : perThousand / 10,
    adrMinor: ratio(roomRevenueMinor, 1, roomsSold),
    revparMinor: ratio(roomRevenueMinor, 1, roomsAvailable),
  };
}

function ratio(amount: number | null, times: number, over: number | null): number | null {
  return amount === null || over === null || over === 0 ? null : scaleMinor(amount, times, over);
}
