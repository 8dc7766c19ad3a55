import type { Tool } from "../../engine/tools/define.ts";
import { getControlReport } from "./tools/get-control-report.ts";

export const oversight: readonly Tool[] = [getControlReport];
