import { apaleo } from "./apaleo/index.ts";
import { mews } from "./mews/index.ts";
import { opera } from "./opera/index.ts";
import type { PmsSystem } from "./pms.ts";

export const PMS_SYSTEMS: readonly PmsSystem[] = [apaleo, mews, opera];
