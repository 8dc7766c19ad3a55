// Finds the amounts of money in an answer, and tells which of them a tool returned.

import { isCurrency } from "../../kernel/money.ts";
import type { AnswerPart } from "./conversation.ts";

/** Its sign is left out: "20.00 short" is a fair reading of -20.00. */
export interface Figure {
  readonly value: number;
  /** An ISO code or a symbol. null for a bare "385.00". */
  readonly currency: string | null;
}

interface Mention extends Figure {
  readonly start: number;
  readonly end: number;
}

const SYMBOL_OF_WORD: Readonly<Record<string, string>> = { rand: "R", dollar: "$", euro: "€", pound: "£" };
const SCALES: Readonly<Record<string, number>> = { k: 1e3, thousand: 1e3, m: 1e6, million: 1e6 };

const NUMBER = String.raw`\d{1,3}(?:[,.'\p{Zs}]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)?`;
const SCALE = String.raw`[kKmM]|\s(?:thousand|million)`;
/** A number that is no part of a word, an id or a dotted date. */
const NUMBERS = new RegExp(String.raw`(?<!\d|\d[.,])(${NUMBER})(${SCALE})?(?![.,]?\d)`, "gu");
const MARK_BEFORE = /(?:(?<![\p{L}\d])([A-Z]{3}|R)|(\p{Sc}))\p{Zs}?[-−]?$/u;
/** In "room 214 ZAR 20" the code belongs to the second number. */
const MARK_AFTER =
  /^\p{Zs}?(?:([A-Z]{3}|\p{Sc})(?!\p{L}|\p{Zs}?\d)|([Rr]and|[Dd]ollar|[Ee]uro|[Pp]ound)s?\b)/u;
const LONGEST_MARK = 12;

/** Splits an answer around each amount that is not among the figures. */
export function markUnverified(answer: string, figures: readonly Figure[]): AnswerPart[] {
  const parts: AnswerPart[] = [];
  let done = 0;
  for (const mention of mentionsIn(answer)) {
    if (figures.some((figure) => supports(figure, mention))) continue;
    const start = Math.max(done, mention.start);
    parts.push({ text: answer.slice(done, start), unverified: false });
    parts.push({ text: answer.slice(start, mention.end), unverified: true });
    done = mention.end;
  }
  return [...parts, { text: answer.slice(done), unverified: false }].filter(({ text }) => text !== "");
}

/** The money in a result: its amount fields, and the amounts in its sentences. */
export function figuresIn(result: unknown): Figure[] {
  if (typeof result === "string")
    return mentionsIn(result).map(({ value, currency }) => ({ value, currency }));
  if (typeof result !== "object" || result === null) return [];
  const { amount, currency } = result as Record<string, unknown>;
  const isMoney = typeof amount === "string" && typeof currency === "string";
  return isMoney ? [{ value: Math.abs(Number(amount)), currency }] : Object.values(result).flatMap(figuresIn);
}

/** A refusal may repeat the call's own numbers, which does not make them true. */
export function figuresInRefusal(refusal: string, args: object): Figure[] {
  const numbers = [...JSON.stringify(args).matchAll(/\d+(?:\.\d+)?/g)].map(([digits]) => Number(digits));
  const echoed = new Set([...numbers, ...figuresIn(args).map(({ value }) => value)]);
  return figuresIn(refusal).filter(({ value }) => !echoed.has(value));
}

function mentionsIn(text: string): Mention[] {
  return [...text.matchAll(NUMBERS)].flatMap(({ 0: whole, 1: digits = "", 2: scale = "", index: start }) => {
    const end = start + whole.length;
    const before = text.slice(Math.max(0, start - LONGEST_MARK), start);
    const after = text.slice(end, end + LONGEST_MARK);
    const value = Number((readNumber(digits) * (SCALES[scale.trim().toLowerCase()] ?? 1)).toFixed(4));

    const [lead, code, symbol] = MARK_BEFORE.exec(before) ?? [];
    const leading = currencyOf(code ?? symbol);
    if (lead && leading && !/^\p{L}/u.test(after)) {
      return { value, currency: leading, start: start - lead.length, end };
    }
    if (/\p{L}$/u.test(before)) return [];
    const [tail, mark, word] = MARK_AFTER.exec(after) ?? [];
    const trailing = currencyOf(mark ?? SYMBOL_OF_WORD[word?.toLowerCase() ?? ""]);
    if (tail && trailing) return { value, currency: trailing, start, end: end + tail.length };
    const hasCents = /\.\d\d$/.test(whole) && !/^(\p{L}|\s?(%|per ?cent))/u.test(after);
    return hasCents ? { value, currency: null, start, end } : [];
  });
}

/** Three capitals may be a word, as in "VAT 15". */
function currencyOf(mark: string | undefined): string | undefined {
  return mark?.length === 3 && !isCurrency(mark) ? undefined : mark;
}

/** Reads 8,740.00, 8 740,00 and 8.740,00. A lone point is always the decimal one. */
function readNumber(written: string): number {
  const [, whole = written, fraction = "0"] =
    /^(.*)[.,](\d{1,2}|\d{4,})$/.exec(written) ?? /^([^.]*)\.(\d+)$/.exec(written) ?? [];
  return Number(`${whole.replace(/\D/g, "")}.${fraction}`);
}

function supports(figure: Figure, mention: Figure): boolean {
  if (figure.value !== mention.value) return false;
  if (mention.currency === null || mention.currency === figure.currency) return true;
  if (figure.currency === null) return false;
  return symbolOf(figure.currency) === mention.currency || symbolOf(mention.currency) === figure.currency;
}

function symbolOf(currency: string): string | undefined {
  if (!isCurrency(currency)) return undefined;
  const format = new Intl.NumberFormat("en", {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
  });
  return format.formatToParts(0).find(({ type }) => type === "currency")?.value;
}
