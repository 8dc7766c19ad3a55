import type { StoredShelf } from "./documents/asset.ts";
import { hotelOf } from "./rules.ts";
import type { PolicyVersion } from "./store/documents.ts";

export interface DocumentSummary {
  /** Null for a file of the policy folder. */
  readonly id: string | null;
  readonly name: string;
  /** Null for a document of the whole group. */
  readonly property: string | null;
  readonly audience: "guest" | "staff";
  readonly language: string | null;
  readonly version: number | string | null;
  readonly passages: number;
  readonly effective_from: string | null;
  readonly effective_to: string | null;
}

export interface PolicySummary extends DocumentSummary {
  readonly id: string;
  readonly version: number;
  readonly added_at: string;
}

export function summaryOf(stored: PolicyVersion): PolicySummary {
  return {
    id: stored.policyId,
    name: stored.name,
    property: hotelOf(stored),
    audience: stored.audience,
    language: stored.language,
    version: stored.version,
    passages: stored.passages,
    effective_from: stored.effectiveFrom,
    effective_to: stored.effectiveTo,
    added_at: stored.addedAt,
  };
}

export function filesOn({ propertyId, documents }: StoredShelf): DocumentSummary[] {
  return documents.map((document) => ({
    id: null,
    name: document.sourceFile.slice(propertyId === null ? 0 : propertyId.length + 1),
    property: propertyId,
    audience: document.audience,
    language: document.language,
    version: document.version,
    passages: document.passages.length,
    effective_from: document.effectiveFrom,
    effective_to: document.effectiveTo,
  }));
}
