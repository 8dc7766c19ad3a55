import { money } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import type { Finding } from "../rules/findings.ts";
import type { Acceptance } from "../store/acceptances.ts";

export interface Accepted<Found extends Finding = Finding> {
  readonly finding: Found;
  readonly acceptance: Acceptance;
}

/** An acceptance holds for the amount that the person saw. Any other, larger or smaller, is open again. */
export function setAsideAccepted<Exception extends { readonly finding: Finding }>(
  all: readonly Exception[],
  acceptances: readonly Acceptance[],
  currency: string,
): { exceptions: Exception[]; accepted: Accepted<Exception["finding"]>[] } {
  const byException = Map.groupBy(acceptances, ({ exceptionId }) => exceptionId);
  const exceptions: Exception[] = [];
  const accepted: Accepted<Exception["finding"]>[] = [];
  for (const exception of all) {
    const { finding } = exception;
    const given = byException.get(finding.exceptionId) ?? [];
    const acceptance = given.find(({ amountMinor }) => amountMinor === finding.amountMinor);
    const latest = given.at(-1);
    if (acceptance) accepted.push({ finding, acceptance });
    else if (latest === undefined) exceptions.push(exception);
    else {
      const was = money(latest.amountMinor, currency);
      const description = say`${finding.description} It was accepted at ${was}, and the amount has changed since.`;
      exceptions.push({ ...exception, finding: { ...finding, description } });
    }
  }
  return { exceptions, accepted };
}
