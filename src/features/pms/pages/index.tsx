import type { Pages } from "../../../engine/pages/session.ts";
import { connectionCard, connectionSection } from "./connection.tsx";
import { connectionsCard } from "./overview.tsx";
import { sendAgainSection } from "./posting.ts";

export const pages: Pages = {
  sections: [sendAgainSection, connectionSection],
  parts: { hotel: connectionCard, hotels: connectionsCard },
};
