const MAX_WORD_CHARACTERS = 40;
/** Shorter words are too often one letter away from another real word. */
const SHORTEST_TYPO = 5;
const SHORTEST_WRONG_LETTER = 8;
const SHORTEST_LOOKALIKE = 5;

/** A text's words and currency signs, in lower case and without accents. */
export function wordsOf(text: string): string[] {
  const unaccented = text.normalize("NFKD").replace(/\p{M}/gu, "");
  const words =
    unaccented
      .toLowerCase()
      .replaceAll("ß", "ss")
      .replaceAll("œ", "oe")
      .match(/[\p{L}\p{N}]+|\p{Sc}/gu) ?? [];
  return words.map((word) => word.slice(0, MAX_WORD_CHARACTERS));
}

/** `words` without any occurrence of `run`. */
export function withoutRun(words: readonly string[], run: readonly string[]): string[] {
  const kept: string[] = [];
  for (let place = 0; place < words.length; place++) {
    const isRun = run.length > 0 && run.every((word, offset) => words[place + offset] === word);
    if (isRun) place += run.length - 1;
    else kept.push(words[place] ?? "");
  }
  return kept;
}

/** Whether one letter was added, dropped, swapped with the next or, in a long word, mistyped. */
export function isTypoOf(typed: string, meant: string): boolean {
  if (typed[0] !== meant[0] || Math.min(typed.length, meant.length) < SHORTEST_TYPO) return false;
  let same = 0;
  while (same < typed.length && typed[same] === meant[same]) same++;
  const [left, right] = [typed.slice(same), meant.slice(same)];
  const isSwap = left[0] === right[1] && left[1] === right[0] && left.slice(2) === right.slice(2);
  const isWrongLetter = typed.length >= SHORTEST_WRONG_LETTER && left.slice(1) === right.slice(1);
  return isSwap || isWrongLetter || left.slice(1) === right || left === right.slice(1);
}

/** Whether two stems share a long start, as one word's forms and its cousins in other languages do, or one is part of the other. */
export function looksLike(asked: string, written: string): boolean {
  const shorter = Math.min(asked.length, written.length);
  if (asked === written || shorter < SHORTEST_LOOKALIKE || !/^\p{L}/u.test(asked)) return false;
  let same = 0;
  while (same < shorter && asked[same] === written[same]) same++;
  return (
    same >= Math.max(SHORTEST_LOOKALIKE, shorter - 2) || written.includes(asked) || isTypoOf(asked, written)
  );
}
