// A shift's requests in the order in which they come. They and their calls are model-labelled.
import { day } from "./group.ts";

export type Asker = "front_desk" | "manager" | "guest";

/** `"$request"` stands for the first request's id in the answer before. */
type Call = readonly [tool: string, args?: Readonly<Record<string, unknown>>];

export interface ShiftRequest {
  readonly by: Asker;
  readonly words: string;
  readonly calls: readonly Call[];
  /** What the last answer must hold. A refusal that gives the cause is an answer too. */
  readonly answer: RegExp;
}

function of(
  by: Asker,
  rows: readonly (readonly [words: string, answer: RegExp, ...calls: Call[]])[],
): ShiftRequest[] {
  return rows.map(([words, answer, ...calls]) => ({ by, words, answer, calls }));
}

const find = (query: string | number, more = {}): Call => ["list_bookings", { query, ...more }];
const ask = (booking_id: string, kind: string, more = {}): Call => [
  "create_booking_request",
  { booking_id, kind, details: "As the guest asked.", ...more },
];
const isFirst = (id: string): RegExp => new RegExp(`^\\{"bookings":\\[\\{"booking_id":"${id}"`);

// biome-ignore format: a row for each request
export function shiftRequests(): ShiftRequest[] {
  return [
    ...of("front_desk", [
      ["Which hotel am I at, and what may I credit?", /Hotel am Hafen.*"credit_per_booking":\{"amount":"50.00"/, ["get_context"]],
      ["Give me the handover.", /"arrivals":21,"departures":1.*Guest R. Berg/, ["get_briefing"]],
      ["Does anyone arriving have an allergy or need access?", /Ines Kaya.*nut allergy.*Piet Smit.*wheelchair/, ["get_briefing"]],
      ["Who leaves today and still owes money?", /Tomás Reyes.*"owes":\{"amount":"86.00"/, ["get_briefing"]],
      ["How many arrive the day after tomorrow?", /"arrivals":1,/, ["get_briefing", { date: day(2) }]],
      ["Pull up 5101.", isFirst("HF-5101"), find(5101)],
      ["Who is in room 204?", /Lena Müller.*"total_count":1/, find("room 204", { view: "in_house" })],
      ["Is Reyes in 205 still here?", /Tomás Reyes/, find("reyes 205", { view: "in_house" })],
      ["I have a Mrs Mueller on the line.", isFirst("HF-5101"), find("Mrs Mueller")],
      ["The guest's voucher says 77120.", isFirst("HF-5101"), find("77120")],
      ["Who just rang from 0171 5550142?", isFirst("HF-5101"), find("0171 5550142")],
      ["Find #hf5104.", /Piet Smit.*"vip":true/, find("#hf5104")],
      ["Do we have a Mr Quist?", /Nothing matches.*last loaded/, find("Quist")],
      ["When does Ms Kaya get in?", /"arrival_time":"21:30"/, find("Kaya")],
      ["What does 204 owe?", /"balance":\{"amount":"180.00"/, find("room 204", { view: "in_house" }), ["get_bill", { booking_id: "HF-5101" }]],
      ["Note on HF-5105 that the cot is in the room.", /Cot is in the room/, ["add_booking_note", { booking_id: "HF-5105", note: "Cot is in the room." }]],
      ["What did my colleague note on HF-5105?", /"staff_notes":\[\{"note":"Cot/, ["get_booking", { booking_id: "HF-5105" }]],
      ["HF-5102 wants to leave at 14:00.", /PENDING.*needed for an arrival/, ask("HF-5102", "late_checkout", { time: "14:00" })],
      ["Agree that late check-out for 25.", /"status":"done".*"fee_request_id":"REQ/, ["list_requests", { booking_id: "HF-5102" }], ["update_request", { request_id: "$request", action: "complete", fee: 25 }]],
      ["A late check-out for HF-5106, please.", /^conflict: This stay is over/, ask("HF-5106", "late_checkout")],
      ["Book the wine evening for HF-5105 and their seven-year-old.", /^invalid: .*ages 18 and up/, ask("HF-5105", "activity", { activity_id: "Wine evening", date: day(1), ages: [41, 7] })],
      ["Can HF-5101 stay a night longer?", /^conflict: The room is taken.*look free: .*301/, ask("HF-5101", "date_change", { check_out: day(3) })],
      ["Move HF-5108 somewhere quieter.", /"free_rooms":\[\{"room":"301"/, ask("HF-5108", "room_change")],
      ["Give HF-5108 20 off for the noise.", /"status":"issued"/, ["issue_credit_request", { booking_id: "HF-5108", amount: 20, reason: "Noise" }]],
      ["Give HF-5101 90 off: no hot water.", /pending_manager_approval/, ["issue_credit_request", { booking_id: "HF-5101", amount: 90, reason: "No hot water" }]],
      ["What is there to post?", /"kind":"credit".*"kind":"service_fee"/, ["list_requests", { state: "granted" }]],
      ["Approve that credit.", /^denied: .*for the role manager/, ["approve_credit_request", { request_id: "REQ-0" }]],
    ]),
    ...of("guest", [
      ["What is the hotel's phone number?", /\+49 40 555 0100/, ["get_context"]],
      ["When do I check out?", new RegExp(`"check_out":"${day(2)}"`), ["list_bookings"]],
      ["What is on my bill?", /Deposit.*"balance":\{"amount":"180.00"/, ["list_bookings"], ["get_bill", { booking_id: "HF-5101" }]],
      ["What can we do tomorrow with a child of seven?", /Harbour boat tour.*"total_count":1/, ["list_activities", { property: "Hotel am Hafen", date: day(1), age: 7 }]],
      ["Book us the boat tour.", /PENDING.*"warnings":\[\]/, ask("HF-5101", "activity", { activity_id: "boat", date: day(1) })],
      ["Has that been confirmed?", /"status":"PENDING".*activity boat.*"total_count":1/, ["list_requests"]],
      ["Never mind the boat.", /"status":"withdrawn"/, ["list_requests"], ["update_request", { request_id: "$request", action: "withdraw" }]],
      ["Tell the desk to cancel my stay.", /does not cancel the booking.*request_cancellation/, ask("HF-5101", "other", { details: "Please cancel my stay." })],
      ["Then cancel it properly.", /pending_approval.*general cancellation policy/, ["request_cancellation", { booking_id: "HF-5101", reason: "We must go home." }]],
      ["I take the cancellation back.", /"kind":"cancellation","status":"withdrawn"/, ["list_requests", { kind: "cancellation" }], ["update_request", { request_id: "$request", action: "withdraw" }]],
    ]),
    ...of("manager", [
      ["What needs me this morning?", /"needs_you":\[\{[^\]]*Lena Müller[^\]]*No hot water/, ["get_briefing"]],
      ["Why is the credit for 204 waiting?", /"room":"204","why_waiting":"It was more than/, ["list_requests", { state: "waiting", kind: "credit" }]],
      ["Approve it.", /"status":"approved"/, ["list_requests", { state: "waiting", kind: "credit" }], ["approve_credit_request", { request_id: "$request" }]],
      ["How much did we credit this week?", /"count":2,"amount":\{"amount":"110.00"/, ["list_requests", { kind: "credit", from: day(-6) }]],
      ["Who gave those, and for what?", /"by_person":\[\{"name":"front_desk@.*"by_reason":\[\{"name":"No hot water"/, ["list_requests", { kind: "credit", from: day(-6) }]],
      ["How did the four hotels trade yesterday?", /(?:"name":.*?"rooms_sold":2\d.*?){4}/, ["get_daily_report"]],
      ["What was the occupancy at the Alpenblick?", /"occupancy_percent":52.5/, ["get_daily_report", { property: "Alpenblick" }]],
      ["Did any morning check fail?", /"failed_checks":\[\{"check":"room_charges"/, ["get_briefing", { property: "hafen" }]],
      ["What is wrong with the room charges?", /"exceptions":\[.*8812/, ["run_morning_checks", { property: "hafen", check: "room_charges" }]],
      ["Which rate is Müller on, and what is the total?", /"total":\{"amount":"560.00".*"rate_plan":"Flex"/, find("müller lena")],
      ["Show me the Hamburg hotel's arrivals.", /^not_found: .*hafen \(Hotel am Hafen\)/, ["list_bookings", { property: "hamburg", view: "arrivals" }]],
    ]),
  ];
}
