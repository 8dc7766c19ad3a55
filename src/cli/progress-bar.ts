import { SingleBar } from "cli-progress";

/** A shorter file is done before anyone would look. */
const MIN_ROWS = 5000;

export interface ProgressBar {
  advance(verb: string, rows: number): void;
  clear(): void;
}

/** A bar on a terminal, and an occasional line anywhere else. Each verb counts from nought. */
export function progressBar(estimatedRows: number, stream: NodeJS.WriteStream = process.stderr): ProgressBar {
  const format = `${stream.isTTY ? "[{bar}] " : ""}{verb} {rows} rows`;
  const bar = new SingleBar({ stream, format, noTTYOutput: true, clearOnComplete: true, linewrap: true });
  const counts = new Map<string, number>();
  return {
    advance(verb, rows) {
      const done = (counts.get(verb) ?? 0) + rows;
      counts.set(verb, done);
      const label = { verb, rows: done.toLocaleString("en") };
      if (bar.isActive) bar.update(done, label);
      else if (estimatedRows >= MIN_ROWS) bar.start(estimatedRows, done, label);
    },
    clear: () => bar.stop(),
  };
}
