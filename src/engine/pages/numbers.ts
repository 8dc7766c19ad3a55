/** Each has the whole part, then any fraction. */
const SPELLINGS = [
  /^(\d+)(?:[.,](\d+))?$/,
  /^([1-9]\d{0,2}(?:[\s'’]\d{3})+)(?:[.,](\d+))?$/,
  /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/,
];

/** 1,250 is a thousand times more in some countries than in others. */
const AMBIGUOUS = /^[1-9]\d{0,2},\d{3}$/;

/** Reads "75,50", "1 250.50" and the like. A lone point is always the decimal mark, as the console writes it. */
export function readNumber(typed: string): number | undefined {
  const [, sign = "", digits = ""] = /^(-?)(.*)$/s.exec(typed.trim()) ?? [];
  if (AMBIGUOUS.test(digits)) return undefined;
  const [, whole, fraction = "0"] = SPELLINGS.map((spelling) => spelling.exec(digits)).find(Boolean) ?? [];
  return whole === undefined ? undefined : Number(`${sign}${whole.replace(/\D/g, "")}.${fraction}`);
}
