/** The nearest-rank percentile: always one of the values, never a blend of two. */
export function percentile(values: readonly number[], percent: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const value = sorted[Math.max(0, Math.ceil((percent * sorted.length) / 100) - 1)];
  if (value === undefined) throw new Error("There is no percentile of no values.");
  return value;
}

export function median(values: readonly number[]): number {
  return percentile(values, 50);
}

/** The range from the lowest value to the highest, as a percentage of the median. */
export function spreadPercent(values: readonly number[]): number {
  return (100 * (Math.max(...values) - Math.min(...values))) / median(values);
}
