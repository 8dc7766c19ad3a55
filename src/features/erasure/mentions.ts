// Recognises a guest in text that is about someone else.
import { ERASED } from "../../engine/store/erasure.ts";

/** One way in which a guest can be named. */
export interface Mention {
  readonly pattern: string;
  /** Lower-case ASCII that every match holds, phone separators aside, so that SQL can narrow the search. */
  readonly clue: string;
}

export interface Particulars {
  readonly name: string | null;
  readonly email: string | null;
  readonly phone?: string | null;
}

export const PHONE_SEPARATORS: readonly string[] = [" ", "\u00a0", "-", ".", "(", ")", "/"];

const MIN_PHONE_DIGITS = 7;
/** How long a number usually is without its country code. */
const NATIONAL_LENGTHS = [10, 9];
const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2,}$/u;

/** Emails come first, as a name can be part of one. */
export function mentionsOf(guests: readonly Particulars[]): Mention[] {
  const mentions = [
    ...guests.flatMap(({ email }) => (email ? [ofEmail(email)] : [])),
    ...guests.flatMap(({ name }) => ofName(name ?? "")),
    ...guests.flatMap(({ phone }) => (phone ?? "").split(/[,;a-z]+/i).flatMap(ofPhone)),
  ];
  return [...new Map(mentions.map((mention) => [mention.pattern, mention])).values()];
}

export function redactor(mentions: readonly Mention[]): (text: string) => string {
  const patterns = mentions.map(({ pattern }) => new RegExp(pattern, "giu"));
  return (text) => patterns.reduce((rest, pattern) => rest.replace(pattern, ERASED), text);
}

function ofEmail(email: string): Mention {
  const pattern = String.raw`(?<![\w+-]|\w\.)${literal(email)}(?![\w-]|\.\w)`;
  return { pattern, clue: clueIn(email) };
}

/** With the family name first or last. One word alone is too many other people's name too. */
function ofName(name: string): Mention[] {
  if (UNSPACED_SCRIPT.test(name)) return [{ pattern: name, clue: "" }];
  const words = (name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map(literal);
  if (words.length < 2) return [];
  const orders = words.map((_, first) => [...words.slice(first), ...words.slice(0, first)]);
  const spellings = orders.map((order) => order.join(String.raw`[\s,.'’/-]+`));
  const pattern = String.raw`(?<![\p{L}\p{N}])(?:${spellings.join("|")})(?![\p{L}\p{N}])`;
  return [{ pattern, clue: clueIn(name) }];
}

/** However it is spaced, and with or without its country code. */
function ofPhone(phone: string): Mention[] {
  const digits = phone.replace(/\D/g, "");
  if (digits.length < MIN_PHONE_DIGITS) return [];
  const gap = `(?:${PHONE_SEPARATORS.map(literal).join("|")}){0,3}`;
  const forms = [digits, ...NATIONAL_LENGTHS.map((length) => digits.slice(-length))];
  const spellings = forms.map((form) => [...form].join(gap));
  const pattern = String.raw`(?<!\d)[+(]{0,2}0{0,2}(?:${spellings.join("|")})(?!\d)`;
  return [{ pattern, clue: digits.slice(-MIN_PHONE_DIGITS) }];
}

/** SQLite knows the case of ASCII letters only. */
function clueIn(text: string): string {
  const runs = text.match(/[A-Za-z0-9]+/g) ?? [];
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), "").toLowerCase();
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
