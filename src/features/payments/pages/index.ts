import type { Pages } from "../../../engine/pages/session.ts";
import { accountCard, accountSection } from "./account.tsx";

export const pages: Pages = { sections: [accountSection], parts: { hotel: accountCard } };
