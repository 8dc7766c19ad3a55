import { franc } from "franc-min";

/** By franc's codes. */
const LANGUAGES: Readonly<Record<string, string>> = {
  eng: "en",
  deu: "de",
  fra: "fr",
  spa: "es",
  por: "pt",
  ita: "it",
};

/** null for a text that is too short to tell. */
export function languageOf(text: string): string | null {
  return LANGUAGES[franc(text, { only: Object.keys(LANGUAGES) })] ?? null;
}
