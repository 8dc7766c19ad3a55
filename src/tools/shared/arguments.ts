import { z } from "zod";

export const requestIdArgument = z.string().trim().toUpperCase().min(1).max(64).describe("The request's id.");
