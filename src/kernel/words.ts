const UNACCENTED: Readonly<Record<string, string>> = {
  ß: "ss",
  ø: "o",
  æ: "ae",
  œ: "oe",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
};

/** Lower-case words without accents: "Zoë O'Neill-Groß" gives zoe, oneill and gross. */
export function plainWords(text: string): string[] {
  const folded = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[ßøæœłđðþı]/g, (letter) => UNACCENTED[letter] ?? letter);
  return folded.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Each of the plain words, once. */
export function searchWords(text: string): string[] {
  return [...new Set(plainWords(text))];
}
