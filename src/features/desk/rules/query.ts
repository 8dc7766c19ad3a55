// What a person means by what they type into the desk's search.
import { plainWords } from "../../../kernel/words.ts";

export interface QueryWord {
  readonly word: string;
  /** Its other spelling, with or without the e that stands for an umlaut. It must match whole. */
  readonly variant: string;
  /** The start of a name will do, but room 21 is not room 214. */
  readonly mayBeStart: boolean;
  /** All that was typed around it between spaces, without marks: "br1042" for the 1042 of "#BR-1042". */
  readonly token: string;
}

export interface Query {
  /** Every one must match. */
  readonly words: readonly QueryWord[];
  /** Set by "room 204". */
  readonly room: string | null;
  /** What may be a whole id, as it could be stored. */
  readonly ids: readonly string[];
  /** The digits that an id or a reference may end in. */
  readonly numbers: readonly string[];
  /** The digits of a query that looks like a phone number. */
  readonly phone: string | null;
}

const ROOM = /(?<!\p{L})(?:room|rm|zimmer|chambre|habitaci[oó]n|quarto|camera)\.?\s*#?(\S*\d\S*)/iu;
const FILLER = /^(mrs?|ms|miss|dr|herr|frau|mme|booking|reservation|res|ref|guest|no)[.:]?$/i;
const PHONE = /^\+?[\d\s()./-]+$/;
const LEAST_PHONE_DIGITS = 7;
/** Shorter endings are too common to look bookings up by. */
const LEAST_NUMBER_DIGITS = 3;

export function readQuery(typed: string): Query {
  const room = ROOM.exec(typed)?.[1];
  const all = typed
    .replace(ROOM, " $1")
    .split(/[\s,;]+/)
    .filter(Boolean);
  const telling = all.filter((token) => !FILLER.test(token));
  const tokens = telling.length > 0 ? telling : all;
  const words = tokens.flatMap(wordsOf);
  const digits = typed.replace(/\D/g, "");
  const ids = [typed, ...tokens].flatMap((id) => [id, id.replace(/^#/, "")]);
  return {
    words,
    room: room === undefined ? null : plainWords(room).join(""),
    ids: [...new Set(ids.flatMap((id) => [id, id.toUpperCase(), id.toLowerCase()]))],
    numbers: words
      .map(({ word }) => /\d*$/.exec(word)?.[0] ?? "")
      .filter(({ length }) => length >= LEAST_NUMBER_DIGITS),
    phone: PHONE.test(typed) && digits.length >= LEAST_PHONE_DIGITS ? digits : null,
  };
}

function wordsOf(token: string): QueryWord[] {
  const words = plainWords(token);
  const spelledOut = plainWords(token.normalize("NFD").replace(/([aou])\u0308/gi, "$1e"));
  return words.map((word, place) => ({
    word,
    variant: spelledOut[place] === word ? word.replace(/([aou])e/g, "$1") : (spelledOut[place] ?? word),
    mayBeStart: !/\p{N}/u.test(word),
    token: words.join(""),
  }));
}
