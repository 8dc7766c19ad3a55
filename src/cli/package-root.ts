import { resolve } from "node:path";

/** The checkout, or the installed package. */
export const PACKAGE_ROOT: string = resolve(import.meta.dirname, "..", "..");
