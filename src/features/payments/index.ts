import type { Feature } from "../../engine/feature.ts";
import { fixesCurrency } from "../hotels/index.ts";
import { paymentsApi } from "./api.ts";
import { openSession, recheckPayment } from "./checkout.ts";
import { CHECK_KIND } from "./checks.ts";
import { stripeHooks } from "./hooks.ts";
import { disconnectStripe, listPaymentAccounts } from "./operations.ts";
import { pollPayments } from "./poll.ts";
import { refundWhenGranted, sendRefund } from "./refunds.ts";
import { cardRefunds, checkouts, paymentAccounts } from "./schema.ts";
import { RETURN_KIND } from "./settle.ts";
import { payBooking } from "./tools/pay-booking.ts";

export const paymentsFeature: Feature = {
  operations: [listPaymentAccounts, disconnectStripe],
  api: paymentsApi,
  tools: [payBooking],
  hooks: stripeHooks,
  requestKinds: [RETURN_KIND, CHECK_KIND],
  requestWatchers: [refundWhenGranted],
  effects: [openSession, recheckPayment, sendRefund],
  routines: [pollPayments],
  pages: () => import("./pages/index.ts"),
  tables: [paymentAccounts, checkouts, cardRefunds],
  importRules: [fixesCurrency("a Stripe account", [paymentAccounts])],
};
