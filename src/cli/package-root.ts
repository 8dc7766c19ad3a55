import { resolve } from "node:path";

/** The checkout, or the installed package. */
export const PACKAGE_ROOT: string = resolve(import.meta.dirname, "..", "..");

/** The demo's documents. */
export const PACKAGED_POLICY: string = resolve(PACKAGE_ROOT, "policy");
