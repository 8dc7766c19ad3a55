import type { Command } from "commander";
import { ONLY_A_FAKE_STRIPE, STRIPE_CREDENTIALS, STRIPE_EVENTS } from "../../connectors/stripe/setup.ts";
import type { PaymentStatus } from "../../features/payments/operations.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { Failure, wrongUsage } from "../failure.ts";
import {
  type AtHotel,
  bodyOf,
  type ConnectOptions,
  connectCommand,
  groupCommand,
  type InGroup,
} from "../options.ts";
import { table } from "../output.ts";

const NONE_CONNECTED = "No hotel of this group is connected to Stripe.";

export function addPaymentsCommands(program: Command): void {
  const payments = program
    .command("payments")
    .description("Manage each hotel's Stripe account, for payment by link.");
  connectCommand(
    payments,
    "Try the Stripe key and connect a hotel. It prints the mode and the webhook address. The " +
      "credentials are a JSON object with secret_key and webhook_secret.",
  )
    .option("--base-url <url>", "the address of Stripe's API, where it is not the usual one")
    .action(action(connect));
  groupCommand(
    payments,
    "status",
    "Show each connected hotel's mode and webhook address. With --json it prints {hotels}.",
  ).action(action(status));
  groupCommand(
    payments,
    "disconnect",
    "Stop taking payments by link, and forget the credentials. This is refused while a guest is paying.",
  )
    .option("--property <id>", "the hotel; not needed when only one is connected")
    .action(action(disconnect));
}

async function connect({ options, api }: Invocation<ConnectOptions>): Promise<Outcome> {
  const { property, credentials: file, ...others } = options;
  const { readCredentials } = await import("../credentials.ts");
  const hotel = await api().request<PaymentStatus>("PUT", groupPath(options.group, "payments", property), {
    ...bodyOf(others),
    credentials: await readCredentials(file, STRIPE_CREDENTIALS),
  });
  const lines = [
    `Connected ${property} to Stripe, in ${hotel.mode} mode.`,
    `Webhook address: ${hotel.webhook_url}`,
    `Events to send there: ${STRIPE_EVENTS.join(", ")}`,
    ONLY_A_FAKE_STRIPE,
  ];
  return { json: hotel, text: lines.join("\n") };
}

async function status({ options, api }: Invocation<InGroup>): Promise<Outcome> {
  const reply = await api().request<{ hotels: PaymentStatus[] }>("GET", groupPath(options.group, "payments"));
  const rows = reply.hotels.map(({ property, mode, connected_at, webhook_url }) => ({
    hotel: property,
    mode,
    connected: connected_at,
    "webhook address": webhook_url,
  }));
  return { json: reply, text: table(rows, NONE_CONNECTED) };
}

async function disconnect(invocation: Invocation<InGroup & Partial<AtHotel>>): Promise<Outcome> {
  const { options, api } = invocation;
  const property = options.property ?? (await onlyConnected(invocation));
  const reply = await api().request("DELETE", groupPath(options.group, "payments", property));
  return { json: reply, text: `Disconnected ${property} from Stripe. Its recorded payments stay.` };
}

async function onlyConnected({ options, api }: Invocation<InGroup>): Promise<string> {
  const { hotels } = await api().request<{ hotels: PaymentStatus[] }>(
    "GET",
    groupPath(options.group, "payments"),
  );
  const [only, ...others] = hotels.map(({ property }) => property);
  if (only === undefined) throw new Failure("not_found", NONE_CONNECTED);
  if (others.length > 0) throw wrongUsage(`Give --property: one of ${[only, ...others].join(", ")}.`);
  return only;
}
