/** A stretch of a text: from `start` up to, not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const POSSIBLE_END = /[.!?…]+["'”’)\]*_]*|\r?\n/g;
const ABBREVIATION = /(?:^|[^\p{L}])(?:e\.g|i\.e|a\.i|mr|mrs|ms|dr|prof|vs|attn|approx|incl|ref|tel)$/iu;
/** These may also end a sentence, so what follows them decides. */
const FINAL_ABBREVIATION = /(?:^|[^\p{L}])(?:a\.m|p\.m|etc|no|st|max|min)$/iu;
/** "I. G. N. O. R. E." is one word. */
const SPELLED_OUT = /(?:^|\s)\p{L}\. \p{L}$|(?:^|\s)\p{L}\.(?:\p{L}\.)+\p{L}$/u;
const BLOCK_MARKUP = /^<(?:!--|br\b|\/(?:p|div|li)>)/i;
const LOOK_CHARACTERS = 8;

/** The sentences of a text, without the white space between them. */
export function findSentences(text: string): Span[] {
  const ends: number[] = [];
  for (const { 0: mark, index } of text.matchAll(POSSIBLE_END)) {
    const end = index + mark.length;
    const before = text.slice(Math.max(0, index - LOOK_CHARACTERS), index);
    if (endsSentence(before, mark, text.slice(end, end + LOOK_CHARACTERS))) ends.push(end);
  }
  return [...ends, text.length]
    .map((end, place) => trimmed(text, { start: ends[place - 1] ?? 0, end }))
    .filter(({ start, end }) => start < end);
}

function endsSentence(before: string, mark: string, after: string): boolean {
  // Pasted emails are wrapped in mid-sentence, and a quoted one starts each line with ">".
  if (mark.endsWith("\n")) return before.endsWith("\n") || !/^[ \t>]*\p{Ll}/u.test(after);
  if (BLOCK_MARKUP.test(after)) return true;
  // Decimals, email addresses and URLs have no space after their dots.
  if (/^\S/.test(after)) return false;
  if (mark !== ".") return true;
  if (/(?:^|\s)\p{L}$/u.test(before) && /^ \p{L}\./u.test(after)) return false;
  if (FINAL_ABBREVIATION.test(before) || SPELLED_OUT.test(before)) return !/^ +[\p{Ll}\d]/u.test(after);
  return !ABBREVIATION.test(before);
}

function trimmed(text: string, { start, end }: Span): Span {
  const piece = text.slice(start, end);
  return { start: end - piece.trimStart().length, end: start + piece.trimEnd().length };
}
