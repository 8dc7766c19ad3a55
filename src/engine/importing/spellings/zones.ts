// The ways people and programs name a time zone.
import { isTimeZone } from "../../../kernel/dates.ts";

/** Minutes east of UTC, or a name such as Europe/Lisbon. */
type Zone = number | string;

const OFFSET = /^(?:z|utc|gmt)? ?(?:([+-])(\d\d?)(?::?(\d\d))?)?$/;
const IN_BRACKETS = /^(.+?) ?[([](.+)[)\]]$/;
const AS_LAST_WORD = /^(.+?)(?: in)?[ _]((?:utc|gmt)(?: ?[+-][\d:]+)?|[a-z]{2,3}t)$/i;
const MAX_TITLE_CHARACTERS = 100;

/** Hours east of UTC. */
const HOURS = new Map(
  Object.entries({
    ...{ wet: 0, west: 1, bst: 1, cet: 1, mez: 1, cest: 2, mesz: 2, eet: 2, eest: 3, sast: 2, idt: 3 },
    ...{ est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7, hst: -10, brt: -3 },
    ...{ akst: -9, akdt: -8, sgt: 8, hkt: 8, myt: 8, ict: 7, jst: 9, kst: 9 },
    ...{ awst: 8, acst: 9.5, acdt: 10.5, aest: 10, aedt: 11, nzst: 12, nzdt: 13 },
  }),
);

/** Abbreviations that several zones share. The first that fits the hotel's own zone is meant. */
const SHARED: readonly (readonly [abbreviation: string, hotelZone: RegExp, hours: number])[] = [
  ["cst", /^America\/Havana$/, -5],
  ["cdt", /^America\/Havana$/, -4],
  ["cst", /^(America|US|Canada)\//, -6],
  ["cst", /^Asia\//, 8],
  ["ist", /^Europe\/(Dublin|London)$/, 1],
  ["ist", /^Asia\/(Jerusalem|Tel_Aviv)$/, 2],
  ["ist", /^(Asia|Indian)\//, 5.5],
  ["pst", /^Asia\/Manila$/, 8],
];

/** As Square writes them. Its other names are cities. */
const REGIONS: readonly (readonly [RegExp, string])[] = [
  [/^(et$|eastern time\b)/, "America/New_York"],
  [/^(ct$|central time\b)/, "America/Chicago"],
  [/^(mt$|mountain time\b)/, "America/Denver"],
  [/^(pt$|pacific time\b)/, "America/Los_Angeles"],
  [/^atlantic time\b/, "America/Halifax"],
  [/^arizona$/, "America/Phoenix"],
  [/^alaska$/, "America/Anchorage"],
  [/^hawaii$/, "Pacific/Honolulu"],
  [/^edinburgh$/, "Europe/London"],
  [/^canberra$/, "Australia/Sydney"],
  [/^(osaka|sapporo)$/, "Asia/Tokyo"],
];

let zonesByCity: ReadonlyMap<string, string> | undefined;

/** undefined where the name is unknown, or is shared and the hotel's zone does not settle it. */
export function zoneNamed(text: string, hotelZone = ""): Zone | undefined {
  const name = text.toLowerCase();
  const shared = SHARED.find(([abbreviation, near]) => abbreviation === name && near.test(hotelZone));
  const hours = shared?.[2] ?? HOURS.get(name);
  if (hours !== undefined) return hours * 60;
  if (name.includes("/")) return isTimeZone(text) ? text : undefined;
  return offsetMinutes(name) ?? REGIONS.find(([words]) => words.test(name))?.[1] ?? zoneOfCity(name);
}

/** Takes the zone off a title such as "Created (UTC)" or "created_utc". */
export function splitZone(title: string): { title: string; zone?: string } {
  if (title.length > MAX_TITLE_CHARACTERS) return { title };
  const plain = title.normalize("NFKC").trim();
  const [, rest, zone = ""] = IN_BRACKETS.exec(plain) ?? AS_LAST_WORD.exec(plain) ?? [];
  if (rest === undefined) return { title };
  const isShared = SHARED.some(([abbreviation]) => abbreviation === zone.toLowerCase());
  return isShared || zoneNamed(zone) !== undefined ? { title: rest, zone } : { title };
}

function offsetMinutes(name: string): number | undefined {
  const [whole, sign, hours = "0", minutes = "0"] = OFFSET.exec(name) ?? [];
  if (whole === undefined || Number(hours) > 14 || Number(minutes) > 59) return undefined;
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

function zoneOfCity(city: string): string | undefined {
  const cityOf = (zone: string): string => zone.replace(/.*\//, "").replaceAll("_", " ").toLowerCase();
  zonesByCity ??= new Map(Intl.supportedValuesOf("timeZone").map((zone) => [cityOf(zone), zone]));
  return zonesByCity.get(city);
}
