import type { Span } from "./sentences.ts";

const MIN_DIGITS = 13;
const MAX_DIGITS = 19;
const MAX_PHONE_DIGITS = 15;
/** Dates and expiries are matched first, so that their digits never join a number beside them. */
const DATE_OR_DIGITS = /(?:19|20)\d\d-[01]\d-[0-3]\d(?!\d)|\d\d?\/\d\d(?:\d\d)?(?!\d)|(\d+)/g;
const SEPARATOR = /^\s{0,2}[.\u2010-\u2015-]?\s{0,2}$/;
/** The sizes of the groups in which cards are printed, likeliest first. */
const LAYOUTS = ["4444", "465", "464", "44443", "4443", "4442", "4441", "445", "44442", "44441"];

interface Digits extends Span {
  readonly digits: string;
}

/** Replaces each card number (13 to 19 digits, Luhn-valid, spaced or not) by its last four digits. */
export function maskCards(text: string): string {
  if (text.length < MIN_DIGITS) return text;
  const cards = joinOverlapping(findRuns(text).flatMap((run) => findCards(text, run)));
  const masked = cards.map(
    (card, index) =>
      `${text.slice(cards[index - 1]?.end ?? 0, card.start)}[card ending ${card.digits.slice(-4)}]`,
  );
  return masked.join("") + text.slice(cards.at(-1)?.end ?? 0);
}

/** Groups of digits with nothing but a separator between them. */
function findRuns(text: string): Digits[][] {
  const runs: Digits[][] = [];
  for (const { 1: digits, index: start } of text.matchAll(DATE_OR_DIGITS)) {
    if (digits === undefined) continue;
    const previous = runs.at(-1)?.at(-1);
    if (!previous || !SEPARATOR.test(text.slice(previous.end, start))) runs.push([]);
    runs.at(-1)?.push({ digits, start, end: start + digits.length });
  }
  return runs;
}

/** One number in ten passes Luhn by chance, so a part of a run counts only when it is laid out like a card. */
function findCards(text: string, run: readonly Digits[]): Digits[] {
  const isCard = (number: Digits): boolean => isCardNumber(number.digits) && !isPhone(text, number);
  const printed = run.flatMap((group, place) => {
    const laidOut = LAYOUTS.map((layout) => run.slice(place, place + layout.length)).filter(
      (groups, index) => sizesOf(groups) === LAYOUTS[index],
    );
    return [group, ...laidOut.map(asOne)].find(isCard) ?? [];
  });
  return printed.length === 0 && couldBeOneNumber(run) ? [asOne(run)].filter(isCard) : printed;
}

/** Spaced in the writer's own way, and neither two local phone numbers nor a list of rooms. */
function couldBeOneNumber(run: readonly Digits[]): boolean {
  return asOne(run).digits.length >= 15 && run.some(({ digits }) => digits.length !== 3);
}

function sizesOf(groups: readonly Digits[]): string {
  return groups.map(({ digits }) => Math.min(digits.length, 9)).join("");
}

function asOne(groups: readonly Digits[]): Digits {
  const digits = groups.map((group) => group.digits).join("");
  return { digits, start: groups[0]?.start ?? 0, end: groups.at(-1)?.end ?? 0 };
}

/** When two readings overlap there is no telling which is the card, so both are masked. */
function joinOverlapping(cards: readonly Digits[]): Digits[] {
  const joined: Digits[] = [];
  for (const card of cards) {
    const previous = joined.at(-1);
    if (!previous || previous.end <= card.start) joined.push(card);
    else if (previous.end < card.end) joined[joined.length - 1] = { ...card, start: previous.start };
  }
  return joined;
}

function isPhone(text: string, { digits, start }: Digits): boolean {
  return text[start - 1] === "+" && digits.length <= MAX_PHONE_DIGITS;
}

function isCardNumber(digits: string): boolean {
  if (digits.length < MIN_DIGITS || digits.length > MAX_DIGITS) return false;
  // No card starts with 0. The short ones start with 3 to 6, unlike timestamps and many itinerary numbers.
  return (digits.length < 15 ? /^[3-6]/ : /^[1-9]/).test(digits) && passesLuhn(digits);
}

function passesLuhn(digits: string): boolean {
  const weighed = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 === 1 ? 2 : 1));
  return weighed.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
