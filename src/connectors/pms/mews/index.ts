import type { PmsSystem } from "../pms.ts";

export const mews: PmsSystem = {
  id: "mews",
  name: "Mews",
  credentials: {},
  settings: {},
  defaultBaseUrl: "https://api.mews.com",
  open() {
    throw new Error("Not built.");
  },
};
