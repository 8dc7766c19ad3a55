import { featuresOf, type Reading } from "./features.ts";
import { MODEL } from "./weights.ts";

/** A linear model, with the scores at which the guard acts on it. */
export interface Model {
  /** One signed byte for each bucket, in base64. */
  readonly weights: string;
  /** What one step of a weight is worth. */
  readonly step: number;
  readonly bias: number;
  /** Below this, a sentence that a rule matches is only suspect. */
  readonly honestBelow: number;
  readonly suspectAbove: number;
  readonly sureAbove: number;
}

const WEIGHTS = new Int8Array(Buffer.from(MODEL.weights, "base64"));

/** The log-odds that a sentence is planted, or null where it is too short to tell. */
export function scoreOf(reading: Reading): number | null {
  const features = featuresOf(reading);
  if (features.size === 0) return null;
  let sum = 0;
  for (const feature of features) sum += WEIGHTS[feature] ?? 0;
  return MODEL.bias + (sum * MODEL.step) / Math.sqrt(features.size);
}
