import { createHash } from "node:crypto";

/** Draws that depend only on the seed and on how many came before. */
export function newRandom(seed) {
  let draws = 0;
  const fraction = () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (bound) => Math.floor(fraction() * bound);
  const pick = (items) => items[below(items.length)];
  return {
    below,
    pick,
    chance: (probability) => fraction() < probability,
    weighted: (items) => pick(items.flatMap((item) => Array(item.weight).fill(item))),
  };
}
