import type { Section } from "../engine/pages/session.ts";
import { adminSection } from "../features/access/pages/admin/section.ts";
import { connectionsSection } from "../features/access/pages/connect/section.tsx";
import { bookingsSection } from "../features/desk/pages/section.ts";
import { financeSection } from "../features/finance/pages/section.ts";
import { dataSection } from "../features/imports/pages/section.ts";
import { auditSection } from "../features/oversight/pages/section.ts";
import { requestsSection } from "../features/requests/pages/section.ts";
import { allotmentsSection } from "../features/reservations/pages/allotments.tsx";

/** In the order of the navigation. A person lands on the first that their role may open. */
export const SECTIONS: readonly Section[] = [
  requestsSection,
  financeSection,
  bookingsSection,
  allotmentsSection,
  auditSection,
  adminSection,
  dataSection,
  connectionsSection,
];
