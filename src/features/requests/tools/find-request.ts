// Resolves what an argument names. Anything outside the caller's scope is refused exactly as if it did not exist.

import { z } from "zod";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { notFound } from "../../../kernel/refusal.ts";
import { type Booking, Bookings, bookingNotFound } from "../../bookings/index.ts";
import { type HotelRequest, type NamedRequest, Requests } from "../store/requests.ts";

export async function findRequest(requestId: string, context: ToolContext): Promise<NamedRequest> {
  const { note } = context;
  const request = await new Requests(context).find(requestId);
  if (request === undefined) throw notFound`No such request. Check the id.`;
  note({ property: request.propertyId, request: request.requestId });
  if (request.bookingId !== null) note({ booking: request.bookingId });
  return request;
}

export async function bookingOf(
  { propertyId, bookingId }: HotelRequest,
  { scope }: ToolContext,
): Promise<Booking> {
  const booking = bookingId === null ? undefined : await new Bookings(scope).find({ propertyId, bookingId });
  if (booking === undefined) throw bookingNotFound();
  return booking;
}

export const requestIdArgument = z.string().trim().toUpperCase().min(1).max(64);
