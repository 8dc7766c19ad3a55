// One Stripe account, written from Stripe's types, fixtures and manual, and not from our connector.
import { createHmac } from "node:crypto";
import { Hono } from "hono";
import { html } from "hono/html";

const MINUTE = 60;
const DAY = 86_400;
const THREE_DECIMALS = ["bhd", "jod", "kwd", "omr", "tnd"];
/** Written with two decimals, which must be 00. */
const WHOLE_UNITS = ["isk"];

const now = () => Math.floor(Date.now() / 1000);
const newId = (prefix) => `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;
const refusal = (status, message, type = "invalid_request_error") =>
  Response.json({ error: { type, message } }, { status });
const listOf = (objects, limit = 10) => ({
  object: "list",
  data: objects.toReversed().slice(0, Number(limit)),
  has_more: objects.length > Number(limit),
});

/** `fake.fetch` answers a Request, so the fake runs behind a loopback server in Node and in place of `fetch` in workerd. */
export function newFakeStripe({ livemode = false } = {}) {
  const mode = livemode ? "live" : "test";
  const faults = [];
  const replies = new Map();
  const fake = {
    livemode,
    /** What `payments connect` takes. */
    credentials: { secret_key: newId(`sk_${mode}`), webhook_secret: newId("whsec") },
    /** Stripe's own objects, oldest first. */
    sessions: [],
    refunds: [],
    events: [],
    /** "METHOD /path" of each request to the API. */
    requests: [],
    /** Where the Pay button and `send` post events. Nothing else posts one. */
    webhookUrl: undefined,
    /** The status of a new refund: "succeeded" or "pending". */
    refundStatus: "succeeded",

    // These three change the account, and give the event that says so.
    pay(session = fake.sessions.at(-1)) {
      if (current(session).status !== "open") throw new Error(`The session is ${session.status}.`);
      Object.assign(session, {
        status: "complete",
        payment_status: "paid",
        payment_intent: newId("pi"),
        url: null,
      });
      return fake.event("checkout.session.completed", session);
    },
    /** `status` is "succeeded" or "failed". A refund can fail even after it has succeeded. */
    settleRefund(status = "succeeded", refund = fake.refunds.at(-1)) {
      Object.assign(
        refund,
        { status },
        status === "failed" && { failure_reason: "expired_or_canceled_card" },
      );
      return fake.event(status === "failed" ? "refund.failed" : "refund.updated", refund);
    },
    dispute(session = fake.sessions.at(-1)) {
      disputed.add(session.payment_intent);
      return fake.event("charge.dispute.created", {
        id: newId("dp"),
        object: "dispute",
        amount: session.amount_total,
        currency: session.currency,
        charge: newId("ch"),
        payment_intent: session.payment_intent,
        reason: "fraudulent",
        status: "needs_response",
        is_charge_refundable: false,
        created: now(),
        livemode,
        metadata: {},
      });
    },

    /** An event holds its object as it was at that moment. */
    event(type, object) {
      const data = { object: structuredClone(object) };
      const event = { id: newId("evt"), object: "event", type, created: now(), livemode, data };
      fake.events.push(event);
      return event;
    },
    /** The Request that delivers `event`. `signedAt` is in epoch seconds. */
    signed(
      event,
      { url = fake.webhookUrl, secret = fake.credentials.webhook_secret, signedAt = now() } = {},
    ) {
      const body = JSON.stringify(event, null, 2);
      const signature = createHmac("sha256", secret).update(`${signedAt}.${body}`).digest("hex");
      const headers = {
        "Content-Type": "application/json; charset=utf-8",
        "Stripe-Signature": `t=${signedAt},v1=${signature}`,
      };
      return new Request(url, { method: "POST", headers, body, redirect: "manual" });
    },
    send: (event, options) => fetch(fake.signed(event, options)),

    /**
     * `fault` is a status, "hang", "garbage", or "lost", which does the work and then drops the reply.
     * `on` is how "METHOD /path" starts.
     */
    failNext: (fault, { times = 1, on = "" } = {}) => faults.push({ fault, times, on }),
    recover: () => faults.splice(0),

    async fetch(request) {
      const { pathname } = new URL(request.url);
      if (!pathname.startsWith("/v1/")) return app.fetch(request);
      const line = `${request.method} ${pathname}`;
      fake.requests.push(line);
      const due = faults.find(({ times, on }) => times > 0 && line.startsWith(on));
      if (due === undefined) return answer(request, line);
      due.times -= 1;
      if (due.fault === "garbage") return new Response("<html>Maintenance</html>");
      if (due.fault === "lost") await answer(request, line);
      if (due.fault === "hang") await new Promise((end) => request.signal.addEventListener("abort", end));
      if (typeof due.fault === "string") throw new Error("The connection was dropped.");
      return refusal(due.fault, "This was not done.", due.fault >= 500 ? "api_error" : undefined);
    },
  };
  const disputed = new Set();

  async function answer(request, line) {
    const key = request.headers.get("Authorization")?.replace("Bearer ", "") ?? "";
    if (key !== fake.credentials.secret_key)
      return refusal(401, `Invalid API Key provided: ${key.slice(0, 8)}****${key.slice(-4)}`);
    const idempotencyKey = request.headers.get("Idempotency-Key");
    if (request.method !== "POST" || idempotencyKey === null) return app.fetch(request);

    const asked = `${line} ${new TextDecoder().decode(await request.clone().arrayBuffer())}`;
    const earlier = replies.get(idempotencyKey);
    if (earlier !== undefined && now() - earlier.at <= DAY) {
      if (earlier.asked === asked) return Response.json(earlier.body);
      return refusal(400, "This key was first used with other parameters.", "idempotency_error");
    }
    const response = await app.fetch(request);
    // Stripe keeps no reply to a request that it found invalid.
    if (response.ok) replies.set(idempotencyKey, { asked, at: now(), body: await response.clone().json() });
    return response;
  }

  function current(session) {
    return session?.status === "open" && session.expires_at <= now() ? expire(session) : session;
  }
  function expire(session) {
    fake.event("checkout.session.expired", Object.assign(session, { status: "expired", url: null }));
    return session;
  }
  const withSession = (handle) => (c) => {
    const session = current(fake.sessions.find(({ id }) => id === c.req.param("id")));
    return session ? handle(c, session) : refusal(404, `No such checkout.session: ${c.req.param("id")}`);
  };

  const app = new Hono()
    .post("/v1/checkout/sessions", async (c) => {
      const form = await c.req.parseBody();
      const currency = form["line_items[0][price_data][currency]"];
      const amount = form["line_items[0][price_data][unit_amount]"] * form["line_items[0][quantity]"];
      const expiresAt = Number(form.expires_at ?? now() + DAY);
      const problem = sessionProblem(form, expiresAt) ?? amountProblem(amount, currency);
      if (problem !== undefined) return refusal(400, problem);
      const id = newId(`cs_${mode}`);
      const session = {
        id,
        object: "checkout.session",
        mode: form.mode,
        status: "open",
        payment_status: "unpaid",
        payment_intent: null,
        amount_subtotal: amount,
        amount_total: amount,
        currency,
        client_reference_id: form.client_reference_id ?? null,
        metadata: metadataIn(form),
        created: now(),
        expires_at: expiresAt,
        livemode,
        success_url: form.success_url,
        cancel_url: form.cancel_url ?? null,
        url: new URL(`/c/pay/${id}`, c.req.url).href,
      };
      fake.sessions.push(session);
      return c.json(session);
    })
    .get("/v1/checkout/sessions", (c) => c.json(listOf(fake.sessions.map(current), c.req.query("limit"))))
    .get(
      "/v1/checkout/sessions/:id",
      withSession((c, session) => c.json(session)),
    )
    .post(
      "/v1/checkout/sessions/:id/expire",
      withSession((c, session) =>
        session.status === "open"
          ? c.json(expire(session))
          : refusal(400, "Only an open session can be expired."),
      ),
    )
    .post("/v1/refunds", async (c) => {
      const form = await c.req.parseBody();
      const paid = fake.sessions.find(({ payment_intent }) => payment_intent === form.payment_intent);
      if (paid === undefined) return refusal(400, `No such payment_intent: ${form.payment_intent}`);
      if (disputed.has(paid.payment_intent)) return refusal(400, "The charge has been charged back.");
      const left = fake.refunds
        .filter(({ payment_intent, status }) => payment_intent === paid.payment_intent && status !== "failed")
        .reduce((rest, { amount }) => rest - amount, paid.amount_total);
      const amount = Number(form.amount ?? left);
      const problem =
        amount > left
          ? "The refund is greater than the unrefunded amount."
          : amountProblem(amount, paid.currency);
      if (problem !== undefined) return refusal(400, problem);
      const refund = {
        id: newId("re"),
        object: "refund",
        amount,
        currency: paid.currency,
        payment_intent: paid.payment_intent,
        metadata: metadataIn(form),
        reason: form.reason ?? null,
        status: fake.refundStatus,
        created: now(),
      };
      fake.refunds.push(refund);
      fake.event("refund.created", refund);
      return c.json(refund);
    })
    .get("/v1/refunds", (c) => {
      const { payment_intent: wanted, limit } = c.req.query();
      const found = fake.refunds.filter(({ payment_intent }) => !wanted || payment_intent === wanted);
      return c.json(listOf(found, limit));
    })
    .get(
      "/c/pay/:id",
      withSession((c, session) => c.html(checkoutPage(session))),
    )
    .post(
      "/c/pay/:id",
      withSession(async (c, session) => {
        if (session.status !== "open") return c.html(checkoutPage(session), 410);
        const event = fake.pay(session);
        // The guest goes on whether or not the event was taken.
        if (fake.webhookUrl) await fake.send(event).catch(() => {});
        return c.redirect(session.success_url.replace("{CHECKOUT_SESSION_ID}", session.id), 303);
      }),
    )
    .notFound((c) => refusal(404, `Unrecognized request URL (${c.req.method}: ${c.req.path}).`));

  return fake;
}

function sessionProblem(form, expiresAt) {
  const required = ["mode", "success_url", "line_items[0][price_data][product_data][name]"];
  const missing = required.find((name) => !form[name]);
  if (missing !== undefined) return `Missing required param: ${missing}.`;
  if ("payment_method_types[0]" in form) return "Received unknown parameter: payment_method_types.";
  const lifetime = expiresAt - now();
  return lifetime >= 30 * MINUTE && lifetime <= DAY
    ? undefined
    : "expires_at must be from 30 minutes to 24 hours after the session is created.";
}

function amountProblem(amount, currency) {
  if (!/^[a-z]{3}$/.test(currency)) return `Invalid currency: ${currency}.`;
  if (!Number.isInteger(amount) || amount <= 0) return "The amount must be a positive integer.";
  if (THREE_DECIMALS.includes(currency) && amount % 10 !== 0) return "The amount must end in 0.";
  return WHOLE_UNITS.includes(currency) && amount % 100 !== 0 ? "The amount must end in 00." : undefined;
}

function metadataIn(form) {
  const entries = Object.entries(form).filter(([name]) => name.startsWith("metadata["));
  return Object.fromEntries(entries.map(([name, value]) => [name.slice("metadata[".length, -1), value]));
}

/** The amount is shown in Stripe's own units, such as "36000 usd". */
function checkoutPage({ status, amount_total, currency }) {
  return html`<!doctype html>
    <html lang="en">
      <title>Checkout</title>
      <link rel="icon" href="data:," />
      <main>
        <h1>Checkout</h1>
        <p>${amount_total} ${currency}</p>
        ${status === "open" ? html`<form method="post"><button>Pay</button></form>` : html`<p>This session is ${status}.</p>`}
      </main>
    </html>`;
}
