export interface Passage {
  readonly text: string;
  readonly heading: string | null;
  /** The path below the group's folder. */
  readonly sourceFile: string;
  readonly version: string | null;
  readonly lastUpdated: string | null;
}

export interface PolicyQuery {
  readonly question: string;
  readonly propertyId: string;
  readonly propertyName: string;
  /** Staff also see the guests' documents. */
  readonly audience: "guest" | "staff";
  /** The hotel's date, for documents with effective dates. */
  readonly today: string;
}

export interface PolicyAnswer {
  /** Best first. */
  readonly passages: readonly Passage[];
  readonly confident: boolean;
}

/** One group's documents. */
export interface PolicyIndex {
  search(query: PolicyQuery): PolicyAnswer;
}
