import { expect, test } from "vitest";
import { isLiveSetUpToken, newSetUpToken } from "../../../src/features/setup/link.ts";
import { checklistOf } from "../../../src/features/setup/rules.ts";
import { HOUR_MS } from "../../../src/kernel/dates.ts";

test("a set-up token holds for an hour, under its own operator key and unchanged", () => {
  const token = newSetUpToken("key", 1000);
  expect(isLiveSetUpToken(token, "key", 999 + HOUR_MS)).toBe(true);
  expect(isLiveSetUpToken(token, "key", 1000 + HOUR_MS)).toBe(false);
  for (const key of ["rotated", undefined]) expect(isLiveSetUpToken(token, key, 1000)).toBe(false);
  for (const other of ["", token.slice(0, -1), `9${token}`])
    expect(isLiveSetUpToken(other, "key", 1000)).toBe(false);
});

const quay = { name: "Quay", hasBookings: true, hasPolicy: true };
const hill = { name: "Hill", hasBookings: false, hasPolicy: false };
const WORKING = {
  hotels: [quay],
  policyProblem: null,
  staffJoined: 1,
  openInvitations: 0,
  hasAssistantCalled: true,
  webhookHost: "chat.example",
  isNoticeStuck: false,
};

test.for([
  ["bookings", "to_do", "a hotel first", { hotels: [] }],
  ["bookings", "started", "for Hill.", { hotels: [quay, hill] }],
  ["bookings", "started", "first sync", { hotels: [{ ...quay, pms: "loading" }] }],
  ["bookings", "done", "Every hotel", { hotels: [{ ...hill, pms: "live" }] }],
  ["bookings", "failing", "at Quay", { hotels: [{ ...quay, pms: "failing" }] }],
  ["bookings", "failing", "at Quay", { hotels: [{ ...quay, pms: "revoked" }] }],
  ["policies", "to_do", "Hill and 2 more", { hotels: Array(6).fill(hill) }],
  ["policies", "failing", "Unreadable", { policyProblem: "Unreadable." }],
  ["staff", "started", "2 invitations", { staffJoined: 0, openInvitations: 2 }],
  ["alerts", "failing", "not reached chat.example", { isNoticeStuck: true }],
])("%s is %s, saying %j", ([step, state, words, facts]) => {
  expect(checklistOf({ ...WORKING, ...facts })[step]).toEqual({
    state,
    detail: expect.stringContaining(words),
  });
});
