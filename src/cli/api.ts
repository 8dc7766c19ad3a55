import { setTimeout as sleep } from "node:timers/promises";
import { isLoopback } from "../kernel/addresses.ts";
import { newSecret } from "../kernel/ids.ts";
import { Failure, messageOf, wrongUsage } from "./failure.ts";
import { type Connection, readJsonFile, type StateFolder } from "./state.ts";

const RETRY_WAITS_MS = [200, 1000];
/** D1 takes some seconds to come back from a reset or an overload. */
const PATIENT_WAITS_MS = [200, 1000, 3000, 8000];
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND"];
/** From whatever stands before the Worker. wrangler answers 503 when it reloads the Worker during a request. */
const GATEWAY_ERRORS = [502, 503, 504];

/** The server may or may not have done what was asked. */
class LostReply extends Failure {}

/** A client of the operator's API. A refusal becomes a `Failure` with the server's code and advice. */
export class AdminApi {
  readonly url: string;
  readonly #key: string;

  constructor(url: string, key: string) {
    this.url = url;
    this.#key = key;
  }

  /**
   * `path` is below `/admin/v1`. A string body is sent as CSV, bytes as they are, any other as JSON. If the reply is
   * lost, the request is sent again under the same Idempotency-Key.
   */
  request<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    return retried(this.#sender(method, path, body), RETRY_WAITS_MS, (error) => error instanceof LostReply);
  }

  /** For a step of a long job, which also waits out a server or a database that is briefly unavailable. */
  requestPatiently<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    const mayPass = (error: unknown): boolean => error instanceof Failure && error.code === "unavailable";
    return retried(this.#sender(method, path, body), PATIENT_WAITS_MS, mayPass);
  }

  #sender<Reply>(method: string, path: string, body: unknown): () => Promise<Reply> {
    const headers = { "Idempotency-Key": newSecret() };
    return () => this.#send(method, path, body, headers);
  }

  async #send<Reply>(method: string, path: string, body: unknown, headers: object): Promise<Reply> {
    const [type, encoded] = encode(body);
    const unanswered = (error: Error): never => {
      const cause = error.cause ?? error;
      const message = `No server answers at ${this.url} (${messageOf(cause) || "no connection"}). Is it running?`;
      const wasSent = !NEVER_CONNECTED.includes((cause as NodeJS.ErrnoException).code ?? "");
      throw new (wasSent ? LostReply : Failure)("unavailable", message);
    };
    const response = await fetch(`${this.url}/admin/v1${path}`, {
      method,
      headers: {
        ...headers,
        Authorization: `Bearer ${this.#key}`,
        "Content-Type": type,
      },
      body: encoded,
      redirect: "manual",
    }).catch(unanswered);
    const text = await response.text().catch(unanswered);
    if (!response.ok) throw this.#refusal(response, text);
    try {
      return JSON.parse(text);
    } catch {
      throw this.#unexpected(response);
    }
  }

  #refusal(response: Response, text: string): Failure {
    if (response.status === 401) {
      const kind = this.#key.startsWith("hmcp_importer_") ? "import" : "operator";
      return new Failure("denied", `The server at ${this.url} does not accept this ${kind} key.`);
    }
    try {
      const { code, message } = JSON.parse(text).error;
      return typeof message === "string" ? new Failure(code, message) : this.#unexpected(response, text);
    } catch {
      return this.#unexpected(response, text);
    }
  }

  #unexpected({ status }: Response, text = "The reply is not JSON."): Failure {
    return new (GATEWAY_ERRORS.includes(status) ? LostReply : Failure)(
      "unavailable",
      `${this.url} answered HTTP ${status}: ${text.slice(0, 300)}`,
    );
  }
}

async function retried<Reply>(
  send: () => Promise<Reply>,
  waitsMs: readonly number[],
  mayPass: (error: unknown) => boolean,
): Promise<Reply> {
  for (const waitMs of waitsMs) {
    try {
      return await send();
    } catch (error) {
      if (!mayPass(error)) throw error;
      await sleep(waitMs);
    }
  }
  return send();
}

/** The path of a group or of something in it. Each segment stays one segment, whatever it holds. */
export function groupPath(group: string, ...segments: string[]): string {
  const all = [group, ...segments];
  const unusable = all.find((segment) => /^\.{0,2}$/.test(segment));
  if (unusable !== undefined) throw new Failure("invalid", `"${unusable}" is not an id.`);
  return `/groups/${all.map(encodeURIComponent).join("/")}`;
}

function encode(body: unknown): [type: string, encoded: string | Uint8Array] {
  if (body instanceof Uint8Array) return ["application/octet-stream", body];
  return typeof body === "string" ? ["text/csv", body] : ["application/json", JSON.stringify(body)];
}

export function localApi(state: StateFolder): AdminApi {
  const connection = readJsonFile<Connection>(state.connection);
  if (connection?.url) return new AdminApi(connection.url, connection.operator_key);
  throw new Failure(
    "unavailable",
    `No server is running on ${state.root}. Start one with "hotel-tools serve", or pass --state or --url.`,
  );
}

/** The origin of `--url`, if a key may travel to it. */
export function privateOrigin(address: string): string {
  const url = URL.parse(address);
  const isPrivate = url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url));
  if (!url || !isPrivate) {
    throw wrongUsage("--url must start with https:// (or http:// for this machine), as it carries a key.");
  }
  return url.origin;
}

export function remoteApi(address: string): AdminApi {
  const origin = privateOrigin(address);
  const { HOTEL_TOOLS_OPERATOR_KEY, HOTEL_TOOLS_IMPORT_KEY } = process.env;
  const key = HOTEL_TOOLS_OPERATOR_KEY?.trim() || HOTEL_TOOLS_IMPORT_KEY?.trim() || "";
  if (!/^[ -~]+$/.test(key)) {
    throw wrongUsage(
      "--url needs the operator key in the variable HOTEL_TOOLS_OPERATOR_KEY, or an import key in HOTEL_TOOLS_IMPORT_KEY.",
    );
  }
  return new AdminApi(origin, key);
}
