import type { FolioLine } from "../../connectors/pms/pms.ts";
import { allOf } from "../../engine/feature.ts";
import type { Change } from "../../engine/store/database.ts";
import type { Scope } from "../../engine/store/scope.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import type { ValuesOf } from "../../engine/tools/shapes.ts";
import type { Role } from "../../kernel/roles.ts";
import type { Sentence } from "../../kernel/sentence.ts";
import type { Property } from "../hotels/index.ts";
import type { Review } from "./review.ts";
import type { HotelRequest } from "./store/requests.ts";
import type { fixFields } from "./tools/review-view.ts";

declare module "../../engine/feature.ts" {
  interface Feature {
    readonly requestKinds?: readonly RequestKind[];
    readonly requestWatchers?: readonly RequestWatcher[];
  }
}

/** Adds to the commit in which a request gets a status. */
export type RequestWatcher = (request: HotelRequest, kind: RequestKind, scope: Scope) => Change[];

/** Who may do what with one kind of request. A guest sees only those on their own stays. */
export interface KindRules {
  readonly see: readonly Role[];
  /** Set where the words are all there is to it, so that one which staff filed is not shown to the guest. */
  readonly isOnlyWords?: true;
  /** They may also reject it, and reverse it where it can be. */
  readonly grant: readonly Role[];
  /** Empty for a service, which is done and never posted. */
  readonly post: readonly Role[];
  /** Set where the click is there to show that a person meant it, or where the kind's review decides. */
  readonly askerMayApprove?: true;
  /** Money is otherwise withdrawn by its asker. But an assistant may ask in a person's name, and they may refuse it. */
  readonly askerMayReject?: true;
  /** Set where it can be reversed: the kind of the item that tells staff to undo its posting. */
  readonly undoneBy?: string;
  /** Set where granting it changes the booking here. Until it is posted, it can be reversed. */
  readonly changesBooking?: true;
  /** Set where it puts the books right. Until it is posted, those who grant it can withdraw it. */
  readonly isFix?: true;
}

/** One kind of request, with its rules and its card. The feature that files it lists it in its manifest. */
export interface RequestKind extends KindRules {
  readonly kind: string;
  readonly name: string;
  /** What joins its name to its amount in a title, if not "of". */
  readonly amountWord?: string;
  /** What staff are told while it is granted and not yet carried out, if not `POST_IN_PMS`. */
  readonly toPost?: ToPostWords;
  /** What is said instead once Stripe has returned it to staff. The briefing then lists it. */
  readonly whenReturned?: Readonly<Record<"failed" | "held", ReturnedWords>>;
  /** Set where the briefing lists it while it is on the to-post list, and does not only count it. */
  readonly isUrgent?: true;
  /** Set where only the server writes its words, so that the guest may read them. */
  readonly hasServersWords?: true;
  /**
   * Works out what approving it would do. The page and the click both ask, so they cannot disagree.
   * It throws a refusal when nobody could approve the request as things stand.
   */
  review?(request: HotelRequest, context: ToolContext): Promise<Review>;
  /** Set where it is a line on a folio. It gives the reason instead when that line cannot be worked out. */
  onFolio?(
    request: HotelRequest,
    hotel: Property,
    context: Pick<ToolContext, "scope" | "features">,
  ): Promise<FolioItem | Sentence>;
  /** What else follows when a person marks it posted. It throws a refusal for a reference that cannot be right. */
  whenPosted?(request: HotelRequest, reference: string, context: ToolContext): Promise<Change[]>;
  /** Why it waits, where its kind does not say enough. */
  whyItWaits?(request: HotelRequest, context: ToolContext): Promise<Sentence>;
  /** What its card shows beyond the words of the request. */
  details?(request: HotelRequest, context: ToolContext): Promise<ValuesOf<typeof fixFields> | null>;
  warning?(request: HotelRequest, context: ToolContext): Promise<Sentence | null>;
  /** Set where a granted one can come to be owed only in part, or not at all. undefined while all of it is. */
  remainder?(request: HotelRequest, context: ToolContext): Promise<Remainder | undefined>;
}

/** What is shown in place of what was granted, and the words that say so. */
export interface Remainder extends Pick<HotelRequest, "fix"> {
  readonly amountMinor: number;
  readonly warning: Sentence;
}

export interface FolioItem {
  readonly bookingId: string;
  /** A charge is positive and a credit negative. */
  readonly amountMinor: number;
  /** It names the request's id, and holds nothing that a guest or an assistant wrote. */
  readonly text: string;
  /** Why it must not be added to a folio that has these lines. */
  obstacleIn?(lines: readonly FolioLine[]): Sentence | undefined;
}

export interface ToPostWords {
  readonly status: string;
  readonly instruction: string;
  readonly referenceLabel: string;
  readonly button: string;
  /** Its status once that is done. */
  readonly done: string;
}

export interface ReturnedWords extends Pick<ToPostWords, "status" | "instruction"> {
  readonly forGuest: string;
}

export const POST_IN_PMS: ToPostWords = {
  status: "To post",
  instruction: "Post it in the PMS, then enter the posting's reference here.",
  referenceLabel: "PMS reference",
  button: "Mark posted",
  done: "Posted",
};

export const MONEY_RULES = {
  see: ["front_desk", "manager", "finance"],
  grant: ["manager"],
  post: ["front_desk", "manager", "finance"],
} as const satisfies KindRules;

export function isMoney({ post }: KindRules): boolean {
  return post.length > 0;
}

export function idsOf(kinds: readonly RequestKind[]): string[] {
  return kinds.map(({ kind }) => kind);
}

export function kindOf(
  { kind }: Pick<HotelRequest, "kind">,
  { features }: Pick<ToolContext, "features">,
): RequestKind {
  const found = allOf(features, "requestKinds").find((known) => known.kind === kind);
  if (found === undefined) throw new Error(`No feature knows requests of the kind ${kind}.`);
  return found;
}

export function returnedWordsOf({ posting }: HotelRequest, kind: RequestKind): ReturnedWords | undefined {
  return posting === "failed" || posting === "held" ? kind.whenReturned?.[posting] : undefined;
}

export function toPostWordsOf(request: HotelRequest, kind: RequestKind): ToPostWords {
  return { ...(kind.toPost ?? POST_IN_PMS), ...returnedWordsOf(request, kind) };
}
