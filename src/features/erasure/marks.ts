import type { Marker } from "../../engine/erasure/mentions.ts";
import type { Mark } from "../../engine/erasure/store.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { refOf } from "../../kernel/caller.ts";
import type { Search } from "./store/erasure.ts";

/** By this, erasing a booking again finds the marks of its guest. */
export function markOfStay(marker: Marker, stay: BookingRef): Mark {
  return { mark: marker.markOf(`stay ${refOf(stay)}`), clue: null };
}

export function searchFor(marker: Marker, marks: readonly Mark[], days?: Search["days"]): Search {
  const sought = new Set(marks.map(({ mark }) => mark));
  return {
    clues: marks.flatMap(({ clue }) => clue ?? []),
    days,
    redact(text, spared) {
      const theirs = spared ? marker.mentionsOf(spared).map(({ mark }) => mark) : [];
      return marker.redact(text, (mark) => sought.has(mark) && !theirs.includes(mark));
    },
  };
}
