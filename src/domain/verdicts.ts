/** What an outside guardrail service made of a call or its result. */
export type Verdict =
  | { readonly kind: "allow" }
  | { readonly kind: "block"; readonly reason: string | null }
  | { readonly kind: "redact"; readonly output: unknown }
  | { readonly kind: "timeout" | "error" | "unreadable" };
