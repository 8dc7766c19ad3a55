import type { Pages } from "../../../engine/pages/session.ts";
import { sendAgainSection } from "./posting.ts";

export const pages: Pages = { sections: [sendAgainSection] };
