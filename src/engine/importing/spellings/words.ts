// The ways people and programs write a word.

export function withoutAccents(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "");
}

/** "etat paiement" for "ÉtatPaiement" or "État_paiement:". */
export function plainWords(text: string): string {
  const spaced = withoutAccents(text).replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  return (spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
}
