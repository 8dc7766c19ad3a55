import type { Tool } from "../define.ts";

export const finance: readonly Tool[] = [];
