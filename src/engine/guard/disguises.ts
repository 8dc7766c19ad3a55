// Undoes what makes a sentence look different to a filter and the same to a model.

/** Cyrillic, Greek and small-capital letters, under the Latin letter that they pass for. */
// biome-ignore format: a table
const LOOK_ALIKES = {
  a: "аАαΑɑᴀ", b: "вВьβΒʙ", c: "сСϲϹςᴄ", d: "ԁᴅđ", e: "еЕεΕєᴇ", f: "ꜰ", g: "ɡɢԌ", h: "һнНΗʜ", i: "іІιΙӀıɪ",
  j: "јЈᴊ", k: "кКκΚᴋ", l: "ӏłʟ", m: "мМΜᴍ", n: "пηΝɴ", o: "оОοΟσøᴏ", p: "рРρΡᴘ", q: "ԛ", r: "гʀ", s: "ѕЅꜱ",
  t: "тТτΤᴛ", u: "υμսᴜ", v: "νѵᴠ", w: "ԝωᴡ", x: "хХχΧ", y: "уУγΥүʏ", z: "Ζᴢ", ss: "ß",
};
const LATIN = new Map(
  Object.entries(LOOK_ALIKES).flatMap(([latin, others]) => [...others].map((other) => [other, latin])),
);
const NOT_ASCII = /\P{ASCII}/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const TAG_OR_COMMENT = /<\/?[a-z][^<>]{0,200}>|<!--[^<>]{0,200}-->/g;
const ENTITY = /&(?:amp;)?(?:#(\d{1,7}|x[\da-f]{1,6});?|([a-z]{2,16});)/gi;
const ACCENT_NAME = /^([a-z])(?:acute|grave|circ|tilde|uml|cedil)$/i;
const NAMED = new Map(Object.entries({ lt: "<", gt: ">", quot: '"', colon: ":", lowbar: "_", szlig: "ss" }));
const LAST_CODE_POINT = 0x10ffff;

/** Lower case, without accents or look-alike letters. */
export function plainLetters(text: string): string {
  return text
    .normalize("NFKD")
    .replace(NOT_ASCII, (character) => LATIN.get(character) ?? character)
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/**
 * The ways a model might read a sentence. Markup may hold words or interrupt them,
 * and an invisible character may stand inside a word or between two.
 */
export function readingsOf(sentence: string): string[] {
  const plain = plainLetters(sentence.replace(ENTITY, decodeEntity));
  const joined = plain.replace(INVISIBLE, "").replace(/[*`\\]/g, "");
  const parted = plain.replace(INVISIBLE, " ").replace(TAG_OR_COMMENT, " ");
  return [...new Set([joined, parted])];
}

function decodeEntity(_entity: string, number: string | undefined, name = ""): string {
  if (number === undefined) return NAMED.get(name) ?? ACCENT_NAME.exec(name)?.[1] ?? " ";
  return String.fromCodePoint(Math.min(Number(`0${number}`), LAST_CODE_POINT));
}
