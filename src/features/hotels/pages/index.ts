import type { Pages } from "../../../engine/pages/session.ts";
import { hotelsRoutes } from "./hotels.tsx";
import { SETTINGS_PATH, settingsRoutes } from "./settings.tsx";

export { hotelPage } from "./hotel.tsx";
export { SETTINGS_PATH, settingsPage } from "./settings.tsx";

export const pages: Pages = {
  sections: [
    {
      path: "/admin/hotels",
      rank: 65,
      links: [{ label: "Hotels", path: "/admin/hotels" }],
      roles: ["admin"],
      routes: hotelsRoutes,
    },
    {
      path: SETTINGS_PATH,
      rank: 70,
      links: [{ label: "Settings", path: SETTINGS_PATH }],
      roles: ["admin"],
      routes: settingsRoutes,
    },
  ],
};
