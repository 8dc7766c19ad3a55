// The spelling of names and ids, shared by tool arguments, the admin API and imports.
import { z } from "zod";
import { isDate, isTimeZone } from "./dates.ts";
import { isCurrency } from "./money.ts";

export const SLUG = /^[a-z0-9][a-z0-9_-]{0,63}$/;

export const slugField = z
  .string()
  .regex(SLUG, "use up to 64 lower-case letters, digits and hyphens, such as beach-resort");

export const nameField = z.string().trim().min(1).max(200);

export const emailField = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s@]+@[^\s@]+$/, "not an email address");

export const dateField = z
  .string()
  .regex(/^\d{4}-\d{2}-\d{2}$/, { message: "write the date as YYYY-MM-DD", abort: true })
  .refine(isDate, "no such day in the calendar");

export const timeField = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "write the time as HH:MM");

export const timeZoneField = z
  .string()
  .max(64)
  .refine(isTimeZone, "not a known time zone; write one like Europe/Lisbon");

export const currencyField = z
  .string()
  .toUpperCase()
  .refine(isCurrency, "not a known currency code; write one like EUR");

export const bookingIdField = z.string().trim().min(1).max(64);

/** A credential, a setting or an address of an outside service. */
export const connectionField = z.string().trim().min(1).max(2000);

export const addressField = z.string().trim().min(1).max(300);
export const phoneField = z.string().trim().min(1).max(64);
export const webAddressField = z
  .url({ protocol: /^https?$/, message: "write a web address such as https://example.com/book" })
  .max(500);
