import { maskCards } from "../guard/cards.ts";

const MAX_CHARACTERS = 40;

/** A cell as a message may repeat it: short, on one line, and never a card that slipped into the column. */
export function excerpt(cell: string, most = MAX_CHARACTERS): string {
  const characters = [...maskCards(cell.slice(0, 200).replace(/[\p{C}\s]+/gu, " "))];
  return characters.slice(0, most).join("") + (characters.length > most ? "…" : "");
}
