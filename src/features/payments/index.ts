import type { Feature } from "../../engine/feature.ts";
import { fixesCurrency } from "../hotels/index.ts";
import { openSession, recheckPayment } from "./checkout.ts";
import { stripeHooks } from "./hooks.ts";
import { pollPayments } from "./poll.ts";
import { refundWhenGranted, sendRefund } from "./refunds.ts";
import { cardRefunds, checkouts, paymentAccounts } from "./schema.ts";
import { RETURN_KIND } from "./settle.ts";
import { payBooking } from "./tools/pay-booking.ts";

export const paymentsFeature: Feature = {
  tools: [payBooking],
  hooks: stripeHooks,
  requestKinds: [RETURN_KIND],
  requestWatchers: [refundWhenGranted],
  effects: [openSession, recheckPayment, sendRefund],
  routines: [pollPayments],
  pages: () => import("./pages/index.ts"),
  tables: [paymentAccounts, checkouts, cardRefunds],
  importRules: [fixesCurrency("a Stripe account", [paymentAccounts])],
};
