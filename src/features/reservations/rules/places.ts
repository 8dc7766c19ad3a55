import { searchWords } from "../../../kernel/words.ts";

export interface Route {
  readonly origin: string;
  readonly destination: string;
}

const ROUTE_SEPARATOR = /\sto\s|[-–—→]/gi;

/** Ignores case, accents and punctuation: "São Paulo" is "sao-paulo". */
export function isSamePlace(a: string, b: string): boolean {
  return searchWords(a).join(" ") === searchWords(b).join(" ");
}

export function isSameRoute(a: Route, b: Route): boolean {
  return isSamePlace(a.origin, b.origin) && isSamePlace(a.destination, b.destination);
}

/** Every way to read "A to B" or "A-B". There can be several, since a name may hold a hyphen itself. */
export function readingsOf(route: string): Route[] {
  return [...route.matchAll(ROUTE_SEPARATOR)]
    .map(({ 0: separator, index }) => ({
      origin: route.slice(0, index).trim(),
      destination: route.slice(index + separator.length).trim(),
    }))
    .filter(({ origin, destination }) => origin !== "" && destination !== "");
}
