const BAR_WIDTH = 30;
/** A shorter file is done before anyone would look. */
const MIN_ROWS = 5000;
/** In a log, every line stays. */
const ROWS_PER_LINE = 20_000;
const CLEAR_LINE = "\r\x1b[K";

interface Screen {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

export interface ProgressBar {
  advance(verb: string, rows: number): void;
  clear(): void;
}

/** A bar on a terminal, and an occasional line anywhere else. Each verb counts from nought. */
export function progressBar(estimatedRows: number, screen: Screen = process.stderr): ProgressBar {
  const counts = new Map<string, number>();
  const showsBar = screen.isTTY === true && estimatedRows >= MIN_ROWS;
  return {
    advance(verb, rows) {
      const before = counts.get(verb) ?? 0;
      const done = before + rows;
      counts.set(verb, done);
      const label = `${verb} ${done.toLocaleString("en")} rows`;
      if (showsBar) screen.write(`${CLEAR_LINE}${bar(done / estimatedRows)} ${label}`);
      else if (Math.floor(done / ROWS_PER_LINE) > Math.floor(before / ROWS_PER_LINE))
        screen.write(`${label}\n`);
    },
    clear() {
      if (showsBar) screen.write(CLEAR_LINE);
    },
  };
}

function bar(share: number): string {
  const filled = Math.round(Math.min(share, 1) * BAR_WIDTH);
  return `[${"#".repeat(filled).padEnd(BAR_WIDTH, "-")}]`;
}
