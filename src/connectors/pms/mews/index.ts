import type { PmsSystem } from "../pms.ts";
import { readStays } from "./changes.ts";
import { changedFolios, readFolios } from "./folios.ts";
import { readHotel } from "./hotel.ts";
import { addNote } from "./notes.ts";
import { post } from "./posting.ts";
import { readStay } from "./stays.ts";

export const mews: PmsSystem = {
  id: "mews",
  name: "Mews",
  credentials: { client_token: "Client token", access_token: "Access token" },
  settings: {
    service_id: { label: "Id of the service to post under", isNeededToPost: true },
    tax_code: { label: "Tax code of a posting", isNeededToPost: true },
  },
  defaultBaseUrl: "https://api.mews.com",
  open: (config) => ({
    hotel: () => readHotel(config),
    readStays: (position, window) => readStays(config, position, window),
    readStay: (sourceId) => readStay(config, sourceId),
    readFolios: (sourceIds) => readFolios(config, sourceIds),
    changedFolios: (since) => changedFolios(config, since),
    post: (sourceId, posting) => post(config, sourceId, posting),
    addNote: (sourceId, note) => addNote(config, sourceId, note),
  }),
};
