import { demoFeature } from "./demo/index.ts";
import { allOf, type Feature } from "./engine/feature.ts";
import { engineFeature } from "./engine/index.ts";
import { Catalogue } from "./engine/pipeline/catalogue.ts";
import { accessFeature } from "./features/access/index.ts";
import { activitiesFeature } from "./features/activities/index.ts";
import { backupFeature } from "./features/backup/index.ts";
import { bookingsFeature } from "./features/bookings/index.ts";
import { copilotFeature } from "./features/copilot/index.ts";
import { creditsFeature } from "./features/credits/index.ts";
import { deskFeature } from "./features/desk/index.ts";
import { erasureFeature } from "./features/erasure/index.ts";
import { financeFeature } from "./features/finance/index.ts";
import { hotelsFeature } from "./features/hotels/index.ts";
import { importsFeature } from "./features/imports/index.ts";
import { noticesFeature } from "./features/notices/index.ts";
import { oversightFeature } from "./features/oversight/index.ts";
import { paymentsFeature } from "./features/payments/index.ts";
import { pmsFeature } from "./features/pms/index.ts";
import { policiesFeature } from "./features/policies/index.ts";
import { requestsFeature } from "./features/requests/index.ts";
import { reservationsFeature } from "./features/reservations/index.ts";
import { setupFeature } from "./features/setup/index.ts";

/** Kinds of data are offered and jobs run in this order. So are toolsets and their tools listed, which puts the desk early. */
export const FEATURES: readonly Feature[] = [
  hotelsFeature,
  noticesFeature,
  policiesFeature,
  bookingsFeature,
  activitiesFeature,
  accessFeature,
  importsFeature,
  deskFeature,
  requestsFeature,
  creditsFeature,
  reservationsFeature,
  paymentsFeature,
  financeFeature,
  pmsFeature,
  copilotFeature,
  engineFeature,
  oversightFeature,
  erasureFeature,
  backupFeature,
  setupFeature,
  demoFeature,
];

export const CATALOGUE = new Catalogue(allOf(FEATURES, "tools"), allOf(FEATURES, "resources"));
