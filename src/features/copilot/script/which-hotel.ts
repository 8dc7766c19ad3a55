import { plainWords } from "../../../kernel/words.ts";
import type { KnownHotel } from "../conversation.ts";
import { namesTime } from "./which-date.ts";

/** Words that a hotel's name may hold, and that a question may use without meaning that hotel. */
const EVERYDAY = new Set(
  `a an the and at by de in of on to my our this that it we i me you all hotel hotels room rooms card cards
  morning check checks ad ads day new issue stake fault least once moment adr revpar vat pms pos`.split(
    /\s+/,
  ),
);
const SEVERAL =
  /\b(other|another|all|every|each|both|which) (of )?(the |our |my )?(hotels?|propert(y|ies))\b/i;
/** Where a question names a place: any word after "at", or a name after the like of "for". */
const PLACE = /\b[Aa]t (?:the )?(\p{L}+)|\b(?:[Ii]n|[Ff]or|[Aa]nd|of|did|about) (?:the )?(\p{Lu}\p{L}*)/gu;

/** The one that the question names, or else the usual one. undefined for several, or for a place that is not known. */
export function hotelAskedAbout(
  question: string,
  hotels: readonly KnownHotel[],
  usual: string,
): KnownHotel | undefined {
  if (SEVERAL.test(question)) return undefined;
  const asked = new Set(plainWords(question));
  const mentions = hotels
    .map((hotel) => ({ hotel, words: wordsOf(hotel).filter((word) => asked.has(word)) }))
    .filter(({ words }) => words.length > 0);
  const used = new Set(mentions.flatMap(({ words }) => words));
  const isUnknown = (word: string): boolean => !used.has(word) && !EVERYDAY.has(word) && !namesTime(word);
  const places = [...question.matchAll(PLACE)].flatMap(([, any, name]) => plainWords(any ?? name ?? ""));
  if (places.some(isUnknown)) return undefined;
  if (used.size === 0) return hotels.find(({ property }) => property === usual);
  const [named, another] = mentions.filter(({ words }) => words.length === used.size);
  return another === undefined ? named?.hotel : undefined;
}

function wordsOf({ property, name, city }: KnownHotel): string[] {
  const words = new Set(plainWords(`${property} ${name} ${city ?? ""}`));
  return [...words].filter((word) => !EVERYDAY.has(word) && /\p{L}/u.test(word));
}
