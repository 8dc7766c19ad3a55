// Nobody ticks a step: each is judged from what the group holds now.

interface Hotel {
  readonly name: string;
  readonly hasBookings: boolean;
  readonly pms: "loading" | "live" | "failing" | "revoked" | undefined;
  readonly hasPolicy: boolean;
}

interface Facts {
  readonly hotels: readonly Hotel[];
  readonly policyProblem: string | null;
  readonly staffJoined: number;
  readonly openInvitations: number;
  readonly hasAssistantCalled: boolean;
  readonly webhookHost: string | undefined;
  readonly isNoticeStuck: boolean;
}

export interface Step {
  readonly state: "to_do" | "started" | "failing" | "done";
  readonly detail: string;
}

export type StepName = "hotels" | "bookings" | "policies" | "staff" | "assistant" | "alerts";

const MAX_HOTELS_NAMED = 4;
const NEEDS_HOTEL: Step = { state: "to_do", detail: "This needs a hotel first." };

export function checklistOf(facts: Facts): Record<StepName, Step> {
  const hasHotels = facts.hotels.length > 0;
  return {
    hotels: hasHotels
      ? { state: "done", detail: `You have added ${namesOf(facts.hotels)}.` }
      : { state: "to_do", detail: "Bookings, roles and limits all belong to a hotel." },
    bookings: hasHotels ? bookingsStep(facts) : NEEDS_HOTEL,
    policies: hasHotels ? policiesStep(facts) : NEEDS_HOTEL,
    staff: staffStep(facts),
    assistant: facts.hasAssistantCalled
      ? { state: "done", detail: "An assistant has called a tool." }
      : {
          state: "to_do",
          detail: "An admin has no tools, so one of your staff connects and asks a question.",
        },
    alerts: alertsStep(facts),
  };
}

function bookingsStep({ hotels }: Facts): Step {
  const broken = hotels.filter(({ pms }) => pms === "failing" || pms === "revoked");
  if (broken.length > 0) return { state: "failing", detail: `The PMS is not syncing at ${namesOf(broken)}.` };
  const loading = hotels.filter(({ pms }) => pms === "loading");
  if (loading.length > 0)
    return { state: "started", detail: `The first sync is running at ${namesOf(loading)}.` };
  return atEveryHotel(hotels, "bookings", ({ hasBookings, pms }) => hasBookings || pms === "live");
}

function policiesStep({ hotels, policyProblem }: Facts): Step {
  if (policyProblem !== null) return { state: "failing", detail: policyProblem };
  return atEveryHotel(hotels, "policies", ({ hasPolicy }) => hasPolicy);
}

function staffStep({ staffJoined, openInvitations }: Facts): Step {
  const open = openInvitations === 1 ? "1 invitation is open." : `${openInvitations} invitations are open.`;
  if (staffJoined > 0) {
    const joined = staffJoined === 1 ? "1 person has joined." : `${staffJoined} people have joined.`;
    return { state: "done", detail: openInvitations > 0 ? `${joined} ${open}` : joined };
  }
  if (openInvitations > 0) return { state: "started", detail: `Nobody has joined yet. ${open}` };
  return { state: "to_do", detail: "Each person gets a role, at some or all of your hotels." };
}

function alertsStep({ webhookHost, isNoticeStuck }: Facts): Step {
  if (webhookHost === undefined)
    return { state: "to_do", detail: "No channel hears when a request waits or something fails." };
  if (isNoticeStuck) return { state: "failing", detail: `A notice has not reached ${webhookHost}.` };
  return { state: "done", detail: `Notices go to ${webhookHost}.` };
}

function atEveryHotel(hotels: readonly Hotel[], what: string, has: (hotel: Hotel) => boolean): Step {
  const lacking = hotels.filter((hotel) => !has(hotel));
  if (lacking.length === 0) return { state: "done", detail: `Every hotel has its ${what}.` };
  const state = lacking.length < hotels.length ? "started" : "to_do";
  return { state, detail: `There are no ${what} yet for ${namesOf(lacking)}.` };
}

function namesOf(hotels: readonly Hotel[]): string {
  const names = hotels.slice(0, MAX_HOTELS_NAMED).map(({ name }) => name);
  const more = hotels.length - names.length;
  return new Intl.ListFormat("en-GB").format(more > 0 ? [...names, `${more} more`] : names);
}
