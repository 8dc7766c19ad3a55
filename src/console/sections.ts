import type { Section } from "./session.ts";

/** In the order of the navigation. A person lands on the first that their role may open. */
export const SECTIONS: readonly Section[] = [
  // One line per section.
];
