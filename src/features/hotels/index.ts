import type { Feature } from "../../engine/feature.ts";
import { groupsApi } from "./api.ts";
import { propertiesKind } from "./import-kind.ts";
import { updateGroup } from "./operations/groups.ts";
import { createProperty, listProperties, removeProperty, updateProperty } from "./operations/hotels.ts";
import { feeds, properties } from "./schema.ts";

export { type CreditLimit, type CreditLimits, feeLimitAt, journalCapAt, limitsAt } from "./limits.ts";
export { createGroup, founderOf, recordGroup, updateGroup } from "./operations/groups.ts";
export { listProperties, requireHotels, updateProperty } from "./operations/hotels.ts";
export { fixesCurrency } from "./store/currency.ts";
export { restoreUnderWay } from "./store/groups.ts";
export { changeProperty, type Feed, hotelsOf, isFeed, Properties, type Property } from "./store/hotels.ts";
export type { PropertySummary } from "./summaries.ts";
export { findHotel, findHotels, listHotels, oldestAsOf, propertyArgument } from "./tools/find-hotel.ts";

export const hotelsFeature: Feature = {
  operations: [updateGroup, listProperties, createProperty, updateProperty, removeProperty],
  api: groupsApi,
  tables: [properties, feeds],
  importKinds: [propertiesKind],
  pages: () => import("./pages/index.ts"),
};
