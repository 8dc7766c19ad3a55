// The copilot's page. With scripts an answer streams in; without, the page comes back when it is done.
import { Hono } from "hono";
import { streamText } from "hono/streaming";
import { z } from "zod";
import { Badge, Card, Notice } from "../../../engine/pages/components.tsx";
import { Field } from "../../../engine/pages/fields.tsx";
import { showDate, showWhen, showWord } from "../../../engine/pages/format.ts";
import { orRefusal, readForm } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv, Pages } from "../../../engine/pages/session.ts";
import { staticFile } from "../../../engine/pages/static.ts";
import { freeText } from "../../../engine/tools/arguments.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { validate } from "../../../kernel/validate.ts";
import { checkPath } from "../../finance/pages/index.ts";
import { type CopilotEvent, MAX_QUESTION_CHARACTERS, openCards, openingQuestion } from "../conversation.ts";
import { Copilot } from "../copilot.ts";
import { modeOf } from "../model.ts";
import chatScript from "./chat.browser.js";
import { ChatEntry, type ChatPlace } from "./chat-entry.tsx";

const CHAT_SCRIPT = staticFile("chat.js", chatScript);

const decisionForm = z.object({
  call_id: z.string(),
  decision: z.enum(["approve", "reject"]),
  note: freeText("Why it is rejected.").optional(),
});

const chatRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>()
  .post("/", async (c) => {
    const { session } = c.var;
    const id = await new Copilot(session).start((await readForm(c)).fields);
    return c.redirect(`${session.base}/finance/copilot/${id}`, 303);
  })
  .get("/:id", (c) => chatPage(c))
  .get("/:id/transcript.json", async (c) => c.json(await new Copilot(c.var.session).read(c.req.param("id"))))
  .post("/:id/questions", async (c) => {
    const { session } = c.var;
    const { question = "" } = (await readForm(c)).fields;
    return answer(c, new Copilot(session).send(c.req.param("id"), question), question);
  })
  .post("/:id/decisions", async (c) => {
    const { session } = c.var;
    const { call_id, decision, note } = validate(decisionForm, (await readForm(c)).fields);
    const decided = { callId: call_id, approve: decision === "approve", note };
    return answer(c, new Copilot(session).decide(c.req.param("id"), decided));
  });

export const pages: Pages = {
  sections: [
    { path: "/finance/copilot", rank: 20, links: [], roles: ["finance", "manager"], routes: chatRoutes },
  ],
  scripts: [CHAT_SCRIPT],
};

function placeOf(c: ConsoleContext): ChatPlace {
  const { base } = c.var.session;
  return { base, path: `${base}/finance/copilot/${c.req.param("id")}` };
}

async function answer(
  c: ConsoleContext,
  turn: Promise<AsyncIterable<CopilotEvent>>,
  typed?: string,
): Promise<Response> {
  const events = await orRefusal(turn);
  if (events instanceof Refusal) return chatPage(c, events, typed);
  const place = placeOf(c);
  if (c.req.header("Accept") !== "application/x-ndjson") {
    await Array.fromAsync(events);
    return c.redirect(`${place.path}#end`, 303);
  }
  // Compression would hold the pieces back.
  c.header("Content-Encoding", "Identity");
  return streamText(c, async (stream) => {
    for await (const event of events) {
      const line =
        event.kind === "delta"
          ? { delta: event.text }
          : { kind: event.kind, html: String(<ChatEntry entry={event} place={place} isOpen />) };
      await stream.writeln(JSON.stringify(line));
    }
  });
}

async function chatPage(c: ConsoleContext, refusal?: Refusal, typed?: string): Promise<Response> {
  const { session } = c.var;
  const { base, services } = session;
  const { topic, entries, messagesLeft, isBusy, deletedAt } = await new Copilot(session).read(
    c.req.param("id") ?? "",
  );
  const { property, date, check } = topic;
  const place = placeOf(c);
  const open = openCards(entries);
  const isNew = entries.length === 0 && refusal === undefined;
  const isScripted = modeOf(services.settings) === "demo";
  return page(
    c,
    {
      title: "Copilot",
      lead: `${check ? showWord(check) : "Morning checks"} at ${property}, ${showDate(date)}`,
      actions: (
        <a
          class="button"
          href={check ? checkPath(base, { ...topic, check }) : `${base}/finance?date=${date}`}
        >
          {check ? "Back to the check" : "Back to the checks"}
        </a>
      ),
      refusal,
      scripts: [CHAT_SCRIPT],
    },
    <Card
      title="Conversation"
      aside={<Badge tone={isScripted ? "warn" : "info"}>{isScripted ? "Scripted" : "Live model"}</Badge>}
    >
      {isScripted && (
        <p class="muted">
          No model is connected. A script calls the real tools and takes its figures from their results. It
          knows the five checks and a day's trading, for one hotel and one day at a time.
        </p>
      )}
      <div id="transcript" class="stack" role="log">
        {entries.map((entry) => (
          <ChatEntry entry={entry} place={place} isOpen={open.some((card) => card === entry)} />
        ))}
      </div>
      {isBusy && <Notice>The copilot is still answering. Reload the page in a moment.</Notice>}
      <form
        id="end"
        method="post"
        action={`${place.path}/questions`}
        class="actions"
        data-send={isNew && "now"}
      >
        <Field
          label="Your question"
          name="question"
          value={isNew ? openingQuestion(topic) : typed}
          maxlength={MAX_QUESTION_CHARACTERS}
          autocomplete="off"
          required
        />
        <button type="submit" class="primary">
          Send
        </button>
      </form>
      <small>
        Messages left: <span id="messages-left">{messagesLeft}</span>. This conversation is deleted{" "}
        {showWhen(deletedAt)}.{" "}
        <a href={`${place.path}/transcript.json`} download>
          Save it as JSON
        </a>
      </small>
    </Card>,
  );
}
