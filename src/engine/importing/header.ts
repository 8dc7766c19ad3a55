// From a row of titles to the layout, and to the place of each of our columns.
import { isCurrency } from "../../kernel/money.ts";
import { invalid } from "../../kernel/refusal.ts";
import type { ColumnMap } from "./column-map.ts";
import { columnOf, type Kind } from "./kind.ts";
import { type Layout, NIGHTS, type Source } from "./layout.ts";
import { splitZone } from "./spellings/zones.ts";

/** Where a column's text is: the cells to join, or else the fallback's cell. */
export interface Place {
  readonly positions: readonly number[];
  readonly fallback: number | undefined;
}

export interface Header {
  readonly titles: readonly string[];
  readonly layout: Layout;
  /** The allow-list: no cell outside these places is ever taken from a row. */
  readonly places: ReadonlyMap<string, Place>;
  /** Named in a title such as "Total (EUR)". */
  readonly currency: string | undefined;
  readonly missing: readonly string[];
  /** Columns that two titles claim equally. */
  readonly contested: readonly string[];
}

const OWN_LAYOUT: Layout = { name: "hotel-tools", signature: [], columns: {} };
/** The target in --map that leaves a column out. */
const IGNORE = "ignore";
const TITLE_WITH_CURRENCY = /^(.+?)(?: in)?[ _([]+([A-Za-z]{3}|\p{Sc})[)\]]?$/u;

const foldedSpellings = new Map<string, string>();

export function foldTitle(title: string): string {
  return title
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function readHeader(kind: Kind, titles: readonly string[], map: ColumnMap): Header {
  const folded = titles.map(foldTitle);
  const fits = ({ signature }: Layout): boolean =>
    signature.every((choices) => choices.some((title) => folded.includes(foldTitle(title))));
  const layout = kind.layouts?.find(fits) ?? OWN_LAYOUT;
  const targets = new Map(Object.entries(map).map(([theirs, ours]) => [foldTitle(theirs), ours]));
  const mapped = folded.map((title) => targets.get(title));
  const free = titles.map((title, at) => (mapped[at] ? "" : foldTitle(splitCurrency(title).title)));
  for (const at of positionsOfAny(free, layout.ignores)) free[at] = "";
  const zoneless = titles.map((title, at) => (mapped[at] ? "" : foldTitle(splitZone(title).title)));

  const places = new Map<string, Place>();
  const contested: string[] = [];
  for (const name of readableColumns(kind)) {
    const chosen = positionsWhere(mapped, (target) => target === name);
    const timed = kind.columns[name]?.type.isMoment ? find(kind, layout, name, zoneless) : [];
    // Where "created" stands beside "created_utc", the whole titles decide.
    const isClear = timed.length > 0 && timed.every((positions) => positions.length === 1);
    const named = isClear ? timed : find(kind, layout, name, free);
    const found = chosen.length > 0 ? [chosen] : named;
    const [fallback = -1] = positionsOfAny(free, layout.fallbacks?.[name]);
    const isContested = found.some((positions) => positions.length > 1) && !mayJoin(kind, name, chosen);
    if (isContested && kind.columns[name]?.isDetail) continue;
    if (isContested) contested.push(name);
    if (found.length > 0 || fallback >= 0) {
      places.set(name, { positions: found.flat(), fallback: fallback < 0 ? undefined : fallback });
    }
  }
  const currency = currencyOf(titles, places);
  return { titles, layout, places, currency, missing: missingFrom(kind, layout, places), contested };
}

export function requireKnownTargets(kind: Kind, map: ColumnMap): void {
  const known = [...readableColumns(kind), IGNORE];
  const unknown = Object.values(map).find((ours) => !known.includes(ours));
  if (unknown !== undefined)
    throw invalid`--map: there is no column ${unknown}. Choose from: ${known.join(", ")}.`;
}

/** Our column by their title, and the titles that are left out. */
export function useOfColumns({ titles, places }: Header): {
  used: Record<string, string>;
  ignored: string[];
} {
  const names = titles.map(
    (_, at) => [...places].find(([, place]) => place.positions.includes(at) || place.fallback === at)?.[0],
  );
  return {
    used: Object.fromEntries(names.flatMap((name, at) => (name ? [[titles[at]?.trim(), name]] : []))),
    ignored: titles.filter((title, at) => !names[at] && title.trim()),
  };
}

export function readableColumns(kind: Kind): string[] {
  return [...Object.keys({ ...kind.columns, ...kind.inputs }), ...(kind.period?.hasNights ? [NIGHTS] : [])];
}

/** For each part of the best source, every position that has its title. */
function find(kind: Kind, layout: Layout, name: string, titles: readonly string[]): number[][] {
  const positionsOf = (...spellings: readonly string[]): number[] => positionsOfAny(titles, spellings);
  const partsOf = (source: Source): number[][] =>
    (typeof source === "string" ? [source] : source.joined).map((title) => positionsOf(title));
  const candidates = [
    ...(layout.columns[name] ?? []).map(partsOf),
    [positionsOf(name, ...(columnOf(kind, name)?.aliases ?? []))],
    ...(kind.handMade?.columns[name] ?? []).map(partsOf),
  ];
  return candidates.find((parts) => parts.every((positions) => positions.length > 0)) ?? [];
}

/** Mapping "First" and "Last" to one text column joins them. */
function mayJoin(kind: Kind, name: string, mapped: readonly number[]): boolean {
  return mapped.length > 1 && kind.columns[name]?.type.isText === true;
}

function missingFrom(kind: Kind, layout: Layout, places: ReadonlyMap<string, Place>): string[] {
  const follows = (name: string): boolean =>
    (name === kind.period?.end && places.has(NIGHTS)) ||
    layout.implied?.[name] !== undefined ||
    Object.entries(kind.inputs ?? {}).some(
      ([input, { standsFor }]) => standsFor === name && places.has(input),
    );
  return Object.keys(kind.columns).filter(
    (name) => kind.columns[name]?.required && !places.has(name) && !follows(name),
  );
}

function currencyOf(titles: readonly string[], places: ReadonlyMap<string, Place>): string | undefined {
  const used = [...places.values()].flatMap(({ positions }) => positions);
  const marks = new Set(used.flatMap((at) => splitCurrency(titles[at] ?? "").mark ?? []));
  // Two different marks fit no hotel, so every row is rejected.
  return [...marks].join(" ") || undefined;
}

function splitCurrency(title: string): { title: string; mark?: string } {
  const [, rest, mark = ""] = (title.length < 100 && TITLE_WITH_CURRENCY.exec(title.trim())) || [];
  const isMark = mark.length === 1 || isCurrency(mark.toUpperCase());
  return rest !== undefined && isMark ? { title: rest, mark } : { title };
}

function positionsOfAny(folded: readonly string[], spellings: string | readonly string[] = []): number[] {
  const wanted = [spellings].flat().map(foldSpelling);
  return positionsWhere(folded, (title) => wanted.includes(title));
}

/** A kind knows hundreds of headers, and each row above the header is tried against them all. */
function foldSpelling(spelling: string): string {
  const folded = foldedSpellings.get(spelling) ?? foldTitle(spelling);
  foldedSpellings.set(spelling, folded);
  return folded;
}

function positionsWhere<Item>(items: readonly Item[], test: (item: Item) => boolean): number[] {
  return items.flatMap((item, position) => (test(item) ? [position] : []));
}
