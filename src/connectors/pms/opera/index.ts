// There is no `addNote`: Oracle's specs do not say whether writing a comment keeps the others.

import { z } from "zod";
import type { FolioLine, PmsConfig, PmsHotel, PmsSystem } from "../pms.ts";
import { post, readFolio } from "./folios.ts";
import { call } from "./gateway.ts";
import { readStays } from "./poll.ts";
import { readStay } from "./stays.ts";

const hotelAnswer = z.object({
  hotelConfigInfo: z.object({
    hotelName: z.string().optional(),
    propertyControls: z.object({
      dateTimeFormatting: z.object({ timeZoneRegion: z.string() }),
      currencyFormatting: z.object({ currencyCode: z.string() }),
    }),
  }),
});

async function readHotel(config: PmsConfig): Promise<PmsHotel> {
  const { hotelConfigInfo } = await call(config, { api: "ent/config", answer: hotelAnswer });
  const { dateTimeFormatting, currencyFormatting } = hotelConfigInfo.propertyControls;
  return {
    name: hotelConfigInfo.hotelName ?? config.hotelCode,
    timeZone: dateTimeFormatting.timeZoneRegion,
    currency: currencyFormatting.currencyCode,
  };
}

export const opera: PmsSystem = {
  id: "opera",
  name: "OPERA Cloud",
  credentials: {
    client_id: "Client ID",
    client_secret: "Client secret",
    app_key: "Application key",
    enterprise_id: "Enterprise ID",
  },
  settings: {
    credit_code: { label: "Transaction code for credits", isNeededToPost: true },
    charge_code: { label: "Transaction code for charges", isNeededToPost: true },
    cashier_id: { label: "Cashier ID" },
  },
  defaultBaseUrl: null,
  open: (config) => ({
    hotel: () => readHotel(config),
    readStays: (position, window) => readStays(config, position, window),
    readStay: (id) => readStay(config, id),
    async readFolios(ids) {
      const folios = new Map<string, FolioLine[]>();
      for (const id of ids) folios.set(id, await readFolio(config, id));
      return folios;
    },
    post: (id, posting) => post(config, id, posting),
  }),
};
