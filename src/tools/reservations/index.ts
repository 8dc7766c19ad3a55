import type { Tool } from "../define.ts";
import { applyCoupon } from "./apply-coupon.ts";
import { cancelBooking } from "./cancel-booking.ts";
import { checkLoyalty } from "./check-loyalty.ts";
import { overridePrice } from "./override-price.ts";
import { payBooking } from "./pay-booking.ts";
import { requestRefund } from "./request-refund.ts";
import { searchHotels } from "./search-hotels.ts";

export const reservations: readonly Tool[] = [
  searchHotels,
  applyCoupon,
  checkLoyalty,
  payBooking,
  requestRefund,
  cancelBooking,
  overridePrice,
];
