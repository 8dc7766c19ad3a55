import { z } from "zod";

export const fingerprintArgument = z.hash("sha256").describe("The fingerprint of what the page showed.");
