import type { Tool } from "../define.ts";

export const reservations: readonly Tool[] = [];
