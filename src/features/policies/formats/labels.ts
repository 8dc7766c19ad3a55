// The numbers that clauses open with, in English, German, French, Spanish, Portuguese and Italian.

const ORDINAL =
  "(?:d[eé]cim[oa] ?)?(?:premier|primeir[oa]|primer[oa]|prim[oa]|segund[oa]|second[oa]|tercei?r[oa]|terz[oa]|[cq]uart[oa]|quint[oa]|se[xs]t[oa]|s[eé][pt]?tim[oa]|o[cit]tav[oa]|noven[oa]|non[oa]|(?:un|duo)?d[eé]cim[oa])";
const NUMBER = String.raw`(?:\d{1,3}(?:\.\d{1,2})*(?:\.?[º°ª]|er|[a-z]| bis)?|[IVX]{1,6}|${ORDINAL})(?![\p{L}\d])`;
const END = String.raw`[\s.:)–—-]*`;
const NOT_A_UNIT = String.raw`(?!Uhr\b|[AP]M\b|EUR|Euro|CHF|GBP|USD|[€£$%\d])`;

const PATTERNS = {
  part: new RegExp(
    `^(?:chapter|kapitel|cap[ií]tulo|chapitre|capo|titre|t[ií]tulo|titolo|part|parte|partie|teil) ${NUMBER}${END}`,
    "iu",
  ),
  section: new RegExp(`^(?:section|secci[oó]n|sec?ção|sezione|abschnitt) ${NUMBER}${END}`, "iu"),
  article: new RegExp(
    String.raw`^(?:§|art\.?[º°]?|article|artikel|artigo|art[ií]culo|articolo|clause|cl[aá]us[uo]la|ziffer|rule) ?${NUMBER}${END}`,
    "iu",
  ),
  ordinal: new RegExp(`^${ORDINAL} ?[.:–—-]${END}`, "iu"),
  roman: /^[IVX]{1,6}(?:[.)]| [–—-])[\s–—-]*(?!\p{L}\.)/u,
  third: /^\d{1,2}(?:\.\d{1,2}){2}(?!\d)[\s.)–—-]+/,
  second: new RegExp(String.raw`^\d{1,2}\.[1-9]\d?(?:[\s.)–—-]+(?![\s.)–—-])${NOT_A_UNIT}|\.?$)`),
  first: new RegExp(
    String.raw`^\d{1,2}(?:(?:[.)º°ª]+| ?[–—-] )[\s–—-]*(?!\s)| (?=\p{Lu}))${NOT_A_UNIT}`,
    "u",
  ),
  bracket: /^\(\d{1,2}\)\s*/,
  letter: /^(?:[A-H][.)]|\(?[a-z]\))(?:\s+|$)/,
} as const;

export interface Label {
  /** Clauses of one kind stand at one level. */
  readonly kind: string;
  /** What follows the number. */
  readonly rest: string;
  /** True for `Art. 5` or `§ 4`, which cannot be the item of a list. */
  readonly isNamed: boolean;
}

export function labelOf(text: string): Label | null {
  for (const [kind, pattern] of Object.entries(PATTERNS)) {
    const match = pattern.exec(text);
    if (!match) continue;
    const isNamed = ["part", "section", "article", "ordinal"].includes(kind);
    return { kind, rest: text.slice(match[0].length), isNamed };
  }
  return null;
}
