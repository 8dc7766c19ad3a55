import type { Feature } from "../../engine/feature.ts";
import { fixesCurrency } from "../hotels/index.ts";
import { cardRefunds, checkouts, paymentAccounts } from "./schema.ts";

export const paymentsFeature: Feature = {
  tables: [paymentAccounts, checkouts, cardRefunds],
  importRules: [fixesCurrency("a Stripe account", [paymentAccounts])],
};
