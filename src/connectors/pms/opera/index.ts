import type { PmsSystem } from "../pms.ts";

export const opera: PmsSystem = {
  id: "opera",
  name: "OPERA Cloud",
  credentials: {},
  settings: {},
  defaultBaseUrl: null,
  open() {
    throw new Error("Not built.");
  },
};
