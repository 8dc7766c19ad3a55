import { ServiceFailure } from "../../connectors/failure.ts";
import { PmsFailure } from "../../connectors/pms/http.ts";
import { removeInstructions } from "../../engine/guard/instructions.ts";
import type { Step } from "../../engine/jobs/job.ts";
import type { EffectKind } from "../../engine/outbox/effect.ts";
import { detailsOf, kindOf } from "../requests/index.ts";
import { openLink } from "./link.ts";
import { ADD_NOTE } from "./names.ts";
import { requestNamed } from "./posting.ts";
import { Connections } from "./store/connections.ts";
import { SyncedStays } from "./store/stays.ts";

/** Tells the reservation of a service that the desk has agreed to. */
export const addNote: EffectKind<{ requestId: string }> = {
  ...ADD_NOTE,
  describe: ({ requestId }) => `Note of ${requestId} on its reservation`,
  async deliver({ payload }, context) {
    const request = await requestNamed(payload, context);
    const { requestId, propertyId, bookingId } = request;
    const ended = (detail: string): Step => ({
      facts: { detail, request: requestId, property: propertyId },
      changes: [],
    });
    const connection = await new Connections(context.database).find(propertyId);
    const [stay] = await new SyncedStays(context.database, request).byBookingIds([bookingId ?? ""]);
    if (!connection?.isPosting || stay?.erasedAt !== null) return ended("dropped");
    const { pms } = await openLink(connection, context);
    if (pms.addNote === undefined) return ended("this PMS takes no notes");

    // The PMS may hand its notes to an assistant of its own.
    const { text, spans } = detailsOf(request);
    const note = `${kindOf(request, context.services).name}, done (${requestId}): ${removeInstructions(text, spans).text}`;
    await pms.addNote(stay.sourceId, { id: requestId, text: note }).catch((error) => {
      throw error instanceof PmsFailure && error.kind === "refused"
        ? new ServiceFailure(error.message, { isFinal: true })
        : error;
    });
    return ended("added");
  },
};
