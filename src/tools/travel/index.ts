import type { Tool } from "../define.ts";

export const travel: readonly Tool[] = [];
