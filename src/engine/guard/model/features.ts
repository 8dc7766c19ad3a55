// What the model sees of a sentence. The weights must be generated again after any change here.
import type { Hit } from "../terms.ts";
import { cueOf } from "./cues.ts";

export const BUCKETS = 2 ** 17;
/** Names, addresses and other labels are shorter, and give the model too little to go on. */
const FEWEST_WORDS = 4;
const SHORTEST_PIECE = 3;
const LONGEST_PIECE = 5;

const WORD = /(?<!\S)[a-z]/g;
/** An address is one token, since its words say nothing about the sentence. */
const ADDRESS = /(?<!\S)(?:https?:\/\/|www\.|[\w.+-]{1,64}@)\S+/g;
/** The random part of an id from `newId`. Its letters would now and then spell a doubtful word. */
const RANDOM_PART = /(?<=\b[a-z]{2,4}-)[\da-hjkmnp-tv-z]{12}\b/g;
const TOKEN = /[a-z]+|\d+|[_@:<>[\]{}#=|]/g;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** A sentence without its disguises, and the rules' terms in it for each language. */
export interface Reading {
  readonly text: string;
  readonly hits: readonly (readonly Hit[])[];
}

/** The buckets of its words, pairs of words, pieces of words, cues and terms. Empty for a text too short to judge. */
export function featuresOf({ text, hits }: Reading): Set<number> {
  const features = new Set<number>();
  const prose = text.replace(ADDRESS, "@").replace(RANDOM_PART, "0");
  if ((prose.match(WORD) ?? []).length < FEWEST_WORDS) return features;

  const tokens = (prose.match(TOKEN) ?? []).map((token) => (/^\d/.test(token) ? "0" : token));
  for (const [place, token] of tokens.entries()) {
    features.add(bucketOf(`word ${token}`));
    features.add(bucketOf(`pair ${tokens[place - 1] ?? ""} ${token}`));
    addPieces(features, ` ${token} `);
  }
  const cues = [...new Set(tokens.flatMap((token) => cueOf(token) ?? []))].sort();
  if (cues.length === 0) features.add(bucketOf("no cues"));
  for (const [place, cue] of cues.entries()) {
    for (const other of cues.slice(place)) features.add(bucketOf(`cues ${cue} ${other}`));
  }
  // A term is the same in every language, so what one language teaches holds for the others.
  for (const inLanguage of hits) {
    for (const [place, { term }] of inLanguage.entries()) {
      features.add(bucketOf(`term ${term}`));
      features.add(bucketOf(`terms ${inLanguage[place - 1]?.term ?? ""} ${term}`));
    }
  }
  return features;
}

function addPieces(features: Set<number>, word: string): void {
  for (let start = 0; start + SHORTEST_PIECE <= word.length; start++) {
    let hash = FNV_OFFSET;
    for (let end = start; end < Math.min(word.length, start + LONGEST_PIECE); end++) {
      hash = mix(hash, word.charCodeAt(end));
      if (end + 1 - start >= SHORTEST_PIECE) features.add(fold(hash));
    }
  }
}

function bucketOf(feature: string): number {
  let hash = FNV_OFFSET;
  for (let place = 0; place < feature.length; place++) hash = mix(hash, feature.charCodeAt(place));
  return fold(hash);
}

function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, FNV_PRIME);
}

function fold(hash: number): number {
  return (hash ^ (hash >>> 15)) & (BUCKETS - 1);
}
