import { z } from "zod";
import { PmsFailure } from "../http.ts";
import type { PmsConfig, PmsHotel, PmsSystem } from "../pms.ts";
import { readAll } from "./api.ts";
import { changedFolios, readFolios } from "./folios.ts";
import { post } from "./posting.ts";
import { readStay } from "./stays.ts";
import { readStays } from "./sync.ts";

const property = z.object({
  id: z.string(),
  name: z.string(),
  timeZone: z.string(),
  currencyCode: z.string(),
});

async function hotel(config: PmsConfig): Promise<PmsHotel> {
  const properties = await readAll(config, "properties", property, {});
  const found = properties.find(({ id }) => id === config.hotelCode);
  if (!found) throw new PmsFailure("refused", `This Apaleo account has no property ${config.hotelCode}.`);
  return { name: found.name, timeZone: found.timeZone, currency: found.currencyCode };
}

// It adds no notes: a reservation's comment is one text, and writing it could overwrite a clerk's edit.
export const apaleo: PmsSystem = {
  id: "apaleo",
  name: "Apaleo",
  credentials: { client_id: "Client ID", client_secret: "Client secret" },
  settings: {
    service_type: { label: "Service type of postings (Other unless set)" },
    vat_type: { label: "VAT type of postings, such as Normal or Reduced", isNeededToPost: true },
  },
  defaultBaseUrl: "https://api.apaleo.com",
  open: (config) => ({
    hotel: () => hotel(config),
    readStays: (position, window) => readStays(config, position, window),
    readStay: (sourceId) => readStay(config, sourceId),
    readFolios: (sourceIds) => readFolios(config, sourceIds),
    changedFolios: (since) => changedFolios(config, since),
    post: (sourceId, posting) => post(config, sourceId, posting),
  }),
};
