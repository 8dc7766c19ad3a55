import type { Refusal, RefusalCode } from "../../kernel/refusal.ts";
import type { Receipt } from "../audit/record.ts";
import { refusalText } from "./call.ts";
import type { Recorded, Stale } from "./recorded.ts";

/** The outcome of a call as plain data, which can leave a Durable Object. */
export type Reply =
  | { readonly kind: "result"; readonly result: unknown; readonly receipt: Receipt }
  | {
      readonly kind: "refusal";
      readonly code: RefusalCode;
      readonly text: string;
      readonly receipt: Receipt | null;
    }
  | Stale;

export function replyOf(refusal: Refusal, receipt: Receipt | null = null): Exclude<Reply, Stale> {
  return { kind: "refusal", code: refusal.code, text: refusalText(refusal), receipt };
}

/** As JSON text, which crosses RPC faster than objects do. */
export function replyJson(outcome: Recorded<unknown>): string {
  return JSON.stringify(outcome.kind === "refusal" ? replyOf(outcome.refusal, outcome.receipt) : outcome);
}

export const STALE_JSON: string = replyJson({ kind: "stale" });
