import { defineRead } from "../../../engine/tools/define.ts";
import { integer, list, record, text } from "../../../engine/tools/shapes.ts";
import { dateField } from "../../../kernel/fields.ts";
import { Staff } from "../../access/index.ts";
import { findHotel, propertyArgument } from "../../hotels/index.ts";
import { checkOnward } from "../chain-checks.ts";
import { AuditLog } from "../store/audit-log.ts";
import { Controls } from "../store/controls.ts";
import { chainFields, chainValues, MAX_VERIFIED_PER_CALL } from "./chain-view.ts";
import { findingsAt } from "./findings.ts";
import { mondaysOf, periodOf } from "./period.ts";
import { auditor, findingFields, findingValues } from "./report-view.ts";

const weekFields = { monday: auditor(text), denials: auditor(integer), removals: auditor(integer) };

export const getControlReport = defineRead({
  name: "get_control_report",
  title: "Get the control report",
  description:
    "Reports credits by person and approver, clusters just under a limit, unposted credits, denials and guard removals per week, dormant access and keys due for rotation. A finding is a reason to look, not proof of misuse.",
  toolset: "oversight",
  permission: "audit:read",
  refusals: ["not_found"],
  input: {
    property: propertyArgument,
    from: dateField.optional().describe("The first day, in UTC. By default the report covers 90 days."),
    to: dateField.optional().describe("The last day, in UTC. By default today."),
  },
  output: {
    from: auditor(text),
    to: auditor(text),
    weeks: auditor(list(record(weekFields)), "The first and last count only their days in the period."),
    ...findingFields,
    ...chainFields,
  },
  example: {},

  async run({ property, ...dates }, context) {
    const { scope, now } = context;
    const period = periodOf(dates, now);
    const hotel = property === undefined ? undefined : await findHotel(property, context);
    const log = new AuditLog(scope);
    const state = await log.state();
    const [findings, notable, check] = await Promise.all([
      findingsAt(hotel, period, context),
      new Controls(scope, hotel).notableWeeks(period),
      checkOnward(log, state, { most: MAX_VERIFIED_PER_CALL, now }),
    ]);
    const personIds = Object.values(findings).flatMap((rows) => rows.map(({ personId }) => personId));
    const names = await new Staff(scope).namesOf(personIds);
    const weeks = mondaysOf(period).map(
      (monday) => notable.find((week) => week.monday === monday) ?? { monday, denials: 0, removals: 0 },
    );
    const lists = { weeks, ...findingValues(findings, names, now) };
    return {
      output: { from: period.from, to: period.to, ...lists, ...chainValues(state, check, now) },
      changes: check.changes,
    };
  },
});
