// Behind the npm scripts: `launch.mjs TARGET ARGS`, where TARGET is a file here or a package's program.
import { launch } from "./launcher/launch.mjs";

const [target, ...args] = process.argv.slice(2);
launch(target, args);
