import type { PmsSystem } from "../pms.ts";

export const apaleo: PmsSystem = {
  id: "apaleo",
  name: "Apaleo",
  credentials: {},
  settings: {},
  defaultBaseUrl: "https://api.apaleo.com",
  open() {
    throw new Error("Not built.");
  },
};
