import type { Feature } from "../../engine/feature.ts";
import { emptyConversations, endConversations } from "./erasure.ts";
import { conversations } from "./schema.ts";

export const copilotFeature: Feature = {
  tables: [conversations],
  effects: [emptyConversations],
  onErasure: endConversations,
  pages: () => import("./pages/index.tsx"),
};
