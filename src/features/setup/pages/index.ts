import type { Pages } from "../../../engine/pages/session.ts";
import { checklistSection } from "./checklist.tsx";
import { firstGroupRoutes } from "./first-group.tsx";

export const pages: Pages = { sections: [checklistSection], open: firstGroupRoutes };
