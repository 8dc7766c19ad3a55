import { z } from "zod";
import { PmsFailure } from "../http.ts";
import type { PmsConfig, PmsHotel } from "../pms.ts";
import { call, readAll } from "./api.ts";
import { ENTERPRISES } from "./lists.ts";

const configuration = z.object({
  Enterprise: z.object({ Currencies: z.array(z.object({ Currency: z.string(), IsDefault: z.boolean() })) }),
});

export async function readEnterprise(config: PmsConfig): Promise<z.output<typeof ENTERPRISES.row>> {
  const all = await readAll(config, ENTERPRISES, {});
  const enterprise = all.find(({ Id }) => Id.toLowerCase() === config.hotelCode.toLowerCase());
  if (enterprise) return enterprise;
  throw new PmsFailure("refused", "The access token has no Mews enterprise with that hotel code as its id.");
}

export async function readHotel(config: PmsConfig): Promise<PmsHotel> {
  const { Id, Name, TimeZoneIdentifier } = await readEnterprise(config);
  const { Enterprise } = await call(config, "configuration/get", { EnterpriseId: Id }, configuration);
  const currency = Enterprise.Currencies.find(({ IsDefault }) => IsDefault)?.Currency;
  if (currency === undefined) throw new PmsFailure("refused", "The hotel has no default currency in Mews.");
  return { name: Name, timeZone: TimeZoneIdentifier, currency };
}
