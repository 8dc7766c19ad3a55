import type { Tool } from "../../engine/tools/define.ts";
import { addTraveler } from "./tools/add-traveler.ts";
import { applyCoupon } from "./tools/apply-coupon.ts";
import { cancelBooking } from "./tools/cancel-booking.ts";
import { checkLoyalty } from "./tools/check-loyalty.ts";
import { createBooking } from "./tools/create-booking.ts";
import { getBooking } from "./tools/get-booking.ts";
import { overridePrice } from "./tools/override-price.ts";
import { payBooking } from "./tools/pay-booking.ts";
import { requestRefund } from "./tools/request-refund.ts";
import { searchHotels } from "./tools/search-hotels.ts";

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
