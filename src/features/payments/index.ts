import type { Feature } from "../../engine/feature.ts";
import { fixesCurrency } from "../hotels/index.ts";
import { paymentsApi } from "./api.ts";
import { disconnectStripe, listPaymentAccounts } from "./operations.ts";
import { cardRefunds, checkouts, paymentAccounts } from "./schema.ts";

export const paymentsFeature: Feature = {
  operations: [listPaymentAccounts, disconnectStripe],
  api: paymentsApi,
  tables: [paymentAccounts, checkouts, cardRefunds],
  importRules: [fixesCurrency("a Stripe account", [paymentAccounts])],
};
