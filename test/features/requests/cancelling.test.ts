import { expect, test } from "vitest";
import { asksToCancelStay } from "../../../src/features/requests/services/cancelling.ts";

test.each([
  "Please cancel my booking.",
  "Our flight is off, please cancel.",
  "Cancel the guest's whole stay",
  "I would like the reservation cancelled",
  "Bitte stornieren Sie meine Buchung",
  "Je voudrais annuler ma réservation",
])("%s asks to cancel the stay", (words) => expect(asksToCancelStay(words)).toBe(true));

test.each([
  "Please cancel the boat tour.",
  "Cancel my dinner reservation",
  "Cancel our reservation at the spa",
  "We are late, don't cancel our booking!",
  "What is the cancellation policy?",
])("%s does not", (words) => expect(asksToCancelStay(words)).toBe(false));
