// Resolves what an argument names. Anything outside the caller's scope is refused exactly as if it did not exist.

import { z } from "zod";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { notFound } from "../../../kernel/refusal.ts";
import type { Booking } from "../../bookings/store.ts";
import { bookingNotFound } from "../../bookings/tools/find-booking.ts";
import type { HotelRequest, NamedRequest } from "../store/requests.ts";

export async function findRequest(requestId: string, { store, note }: ToolContext): Promise<NamedRequest> {
  const request = await store.requests.find(requestId);
  if (request === undefined) throw notFound`No such request. Check the id.`;
  note({ property: request.propertyId, request: request.requestId });
  if (request.bookingId !== null) note({ booking: request.bookingId });
  return request;
}

export async function bookingOf(
  { propertyId, bookingId }: HotelRequest,
  { store }: ToolContext,
): Promise<Booking> {
  const booking = bookingId === null ? undefined : await store.bookings.find({ propertyId, bookingId });
  if (booking === undefined) throw bookingNotFound();
  return booking;
}

export const requestIdArgument = z.string().trim().toUpperCase().min(1).max(64).describe("The request's id.");
