import type { Connection } from "../store/connections.ts";

/** Where one hotel's sync stands. Without it the sync loads everything again, which changes nothing that is right. */
export interface Progress {
  readonly connectionId: string;
  position: string | null;
  /** Set while a pass is under way. */
  passStartedAt: string | null;
  lastPass: { readonly startedAt: string; readonly endedAt: string } | null;
  /** Set while the stays take several steps. A change after it may have been missed on an earlier page. */
  staysBegunAt: string | null;
  /** What the stays were last read up to. */
  staysAsOf: string | null;
  /** The `sourceId` of each stay whose folio is still to be read. */
  foliosDue: string[];
  /** What the folios will be good up to once those are read. */
  foliosAsOf: string | null;
  /** When the last reading of every current folio began. */
  allFoliosAt: string | null;
  /** What each feed's date was last set to. */
  dated: Record<string, string>;
  /** The ids of the latest rows that could not be stored. */
  unreadable: string[];
  failures: number;
  /** Set from the alert that the credentials were refused until a pass ends. */
  isAlerted: boolean;
  /** The PMS is left alone until then. */
  restsUntil: number;
  lastError: { readonly at: string; readonly message: string; readonly isPassing: boolean } | null;
}

export function progressOf({ connectionId }: Connection, remembered: unknown): Progress {
  const known = remembered as Progress | null | undefined;
  if (known?.connectionId === connectionId) return known;
  return {
    connectionId,
    position: null,
    passStartedAt: null,
    lastPass: null,
    staysBegunAt: null,
    staysAsOf: null,
    foliosDue: [],
    foliosAsOf: null,
    allFoliosAt: null,
    dated: {},
    unreadable: [],
    failures: 0,
    isAlerted: false,
    restsUntil: 0,
    lastError: null,
  };
}
