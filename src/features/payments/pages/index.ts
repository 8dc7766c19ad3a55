import type { Pages } from "../../../engine/pages/session.ts";
import { accountCard, accountSection } from "./account.tsx";
import { payRoutes } from "./pay.tsx";

export const pages: Pages = { sections: [accountSection], open: payRoutes, parts: { hotel: accountCard } };
