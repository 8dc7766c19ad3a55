import { randomBytes } from "node:crypto";
import { newSecret } from "../kernel/ids.ts";

export function newOperatorKey(): string {
  return `hmcp_operator_${newSecret()}`;
}

export function newSigningKey(): string {
  return randomBytes(32).toString("hex");
}
