// Loaded into the CLI with --import. The launcher and the program each add a line: their peak, in KiB.
import { appendFileSync } from "node:fs";

process.on("exit", () => appendFileSync(process.env.PEAK_MEMORY_FILE, `${process.resourceUsage().maxRSS}\n`));
