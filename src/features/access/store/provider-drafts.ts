import { eq, type SQL } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import { providerDrafts } from "../sign-in/schema.ts";

export type ProviderDraft = typeof providerDrafts.$inferSelect;

/** Changes to a draft go through only if it has not been replaced meanwhile. */
export class ProviderDrafts extends GroupStore {
  find(): Promise<ProviderDraft | undefined> {
    return this.db.select().from(providerDrafts).where(this.own(providerDrafts)).get();
  }

  set(draft: Omit<ProviderDraft, "groupId">): Change {
    return write(
      this.db
        .insert(providerDrafts)
        .values({ ...draft, groupId: this.groupId })
        .onConflictDoUpdate({ target: providerDrafts.groupId, set: draft }),
    );
  }

  markTried(draft: ProviderDraft, trial: NonNullable<ProviderDraft["trial"]>): Change[] {
    return [write(this.db.update(providerDrafts).set({ trial }).where(this.#is(draft))), ONE_ROW_CHANGED];
  }

  remove(draft: ProviderDraft): Change[] {
    return [write(this.db.delete(providerDrafts).where(this.#is(draft))), ONE_ROW_CHANGED];
  }

  #is({ draftId }: ProviderDraft): SQL | undefined {
    return this.own(providerDrafts, eq(providerDrafts.draftId, draftId));
  }
}
