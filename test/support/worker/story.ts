import { env } from "cloudflare:workers";
import { COASTAL } from "../../../src/demo/groups.ts";
import { fillFinance } from "../../../src/demo/load/finance.ts";
import { asOperator } from "../../../src/engine/pipeline/operation.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { newGroup } from "./group.ts";

export const property = "cape-harbour";
const { property: id, ...hotel } = COASTAL.hotels.find((each) => each.property === property);

export const zar = (amount) => ({ amount, currency: "ZAR" });

/** A group of its own with the demo's finance hotel, and an assistant for its finance person. */
export async function newFinanceGroup() {
  const group = await newGroup({ hotels: [{ id, ...hotel, journal_cap: 1000 }] });
  const finance = await group.as("finance");
  return {
    ...group,
    finance,
    loadStory: async () => fillFinance(await asOperator(servicesOf(env), group.id)),
    check: (name, more) => finance.call(`check_${name}`, { property, ...more }),
    /** Each check's status, or the money at issue where it fails. */
    async morning(more) {
      const { checks } = await finance.call("run_morning_checks", more);
      return Object.fromEntries(checks.map((row) => [row.check, row.difference?.amount ?? row.status]));
    },
  };
}

export async function newStory() {
  const group = await newFinanceGroup();
  await group.loadStory();
  return group;
}

export const FOUR_PROBLEMS = {
  room_charges: "385.00",
  card_clearing: "20.00",
  supplier_invoices: "8740.00",
  ad_spend: "1220.00",
  credits: "pass",
};
