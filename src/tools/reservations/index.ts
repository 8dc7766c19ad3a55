import type { Tool } from "../../engine/tools/define.ts";
import { addTraveler } from "./add-traveler.ts";
import { applyCoupon } from "./apply-coupon.ts";
import { cancelBooking } from "./cancel-booking.ts";
import { checkLoyalty } from "./check-loyalty.ts";
import { createBooking } from "./create-booking.ts";
import { getBooking } from "./get-booking.ts";
import { overridePrice } from "./override-price.ts";
import { payBooking } from "./pay-booking.ts";
import { requestRefund } from "./request-refund.ts";
import { searchHotels } from "./search-hotels.ts";

export const reservations: readonly Tool[] = [
  searchHotels,
  createBooking,
  getBooking,
  addTraveler,
  applyCoupon,
  checkLoyalty,
  payBooking,
  requestRefund,
  cancelBooking,
  overridePrice,
];
