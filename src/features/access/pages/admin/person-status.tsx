import { Badge, type Markup } from "../../../../engine/pages/components.tsx";
import type { PersonState } from "../../operations/person-state.ts";

const BADGES = {
  active: ["good", "Active"],
  invited: ["info", "Invited"],
  invitation_expired: ["warn", "Invitation expired"],
  not_signed_in: ["neutral", "Not signed in yet"],
  no_role: ["neutral", "No role"],
  disabled: ["bad", "Disabled"],
} as const;

export function PersonStatus({ state }: { state: PersonState }): Markup {
  const [tone, words] = BADGES[state];
  return <Badge tone={tone}>{words}</Badge>;
}
