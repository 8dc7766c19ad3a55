import type { Prompt } from "../../engine/tools/prompt.ts";

export const DESK_PROMPTS: readonly Prompt[] = [
  {
    name: "shift_handover",
    title: "Shift handover",
    description: "Writes the handover for the next shift.",
    tools: ["get_briefing"],
    arguments: { property: "The hotel, if not all of yours.", date: "The day, if not today." },
    text: "Write the handover for the next shift from get_briefing. Start with what is urgent: allergies and access needs, guests who leave owing money, and what waits for a decision. Then list the arrivals and departures briefly. Name any booking whose notes you cannot read. If a list was cut, fetch the rest. Say how old the data is.",
  },
  {
    name: "handle_complaint",
    title: "Handle a complaint",
    description: "Finds the stay and the policy, and proposes what to offer.",
    tools: ["list_bookings", "search_policy", "issue_credit_request"],
    arguments: { guest: "A name, a room or a booking id.", complaint: "What went wrong." },
    text: "Help me with a guest's complaint, and ask me for whatever I have not given. Find the stay with list_bookings, see with list_requests what was already done, and look the hotel's rule up with search_policy. Propose what to offer, and wait for my word before you call issue_credit_request or create_booking_request. If it waits for a manager, do not word it as promised. Finish with a short reply that I can give the guest.",
  },
];
