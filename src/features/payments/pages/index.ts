import type { Pages } from "../../../engine/pages/session.ts";
import { payRoutes } from "./pay.tsx";

export const pages: Pages = { open: payRoutes };
