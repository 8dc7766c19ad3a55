// Loaded into the CLI with --import. The launcher and the program each add a line: their peak, in KiB.
import { appendFileSync, readFileSync } from "node:fs";

/** On Linux maxRSS starts at the size of the parent, which here is the benchmark itself. */
function peakKibibytes() {
  if (process.platform !== "linux") return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
}

process.on("exit", () => appendFileSync(process.env.PEAK_MEMORY_FILE, `${peakKibibytes()}\n`));
