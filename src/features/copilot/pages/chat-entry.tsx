import { Badge, type Markup, Notice, type Tone } from "../../../engine/pages/components.tsx";
import { showWord } from "../../../engine/pages/format.ts";
import type { FixPreview } from "../../finance/index.ts";
import { ApproveOrReject, FixCard } from "../../finance/pages/index.ts";
import type { AnswerPart, ApprovalCard, CardOutcome, TranscriptEntry } from "../conversation.ts";

export interface ChatPlace {
  readonly base: string;
  /** The conversation's own. */
  readonly path: string;
}

const TONES: Readonly<Record<CardOutcome["outcome"], Tone>> = {
  approved: "good",
  filed: "info",
  rejected: "warn",
  failed: "bad",
  skipped: "neutral",
};

interface Showing<Entry> {
  readonly entry: Entry;
  readonly place: ChatPlace;
  /** Gives a card its buttons. */
  readonly isOpen: boolean;
}

export function ChatEntry({ entry, place, isOpen }: Showing<TranscriptEntry>): Markup {
  switch (entry.kind) {
    case "question":
      return <p class="question prose">{entry.text}</p>;
    case "answer":
      return (
        <div class="answer">
          <small>{entry.scripted ? "Scripted answer" : "Model's answer"}</small>
          <p class="prose">{entry.parts.map(showPart)}</p>
        </div>
      );
    case "call":
      return (
        <details class="call">
          <summary>
            <code>{entry.tool}</code> {entry.refusal !== null && <Badge tone="bad">Refused</Badge>}
          </summary>
          <pre>{JSON.stringify(entry.arguments, null, 2)}</pre>
          <pre>{entry.refusal ?? JSON.stringify(entry.result, null, 2)}</pre>
        </details>
      );
    case "card":
      return <Approval entry={entry} place={place} isOpen={isOpen} />;
    case "decision":
      return (
        <Notice tone={TONES[entry.outcome]}>
          {entry.text.startsWith(showWord(entry.outcome)) || `${showWord(entry.outcome)}. `}
          {entry.text}{" "}
          {entry.requestId && <a href={`${place.base}/requests/${entry.requestId}`}>{entry.requestId}</a>}
        </Notice>
      );
    case "notice":
      return <Notice tone="warn">{entry.text}</Notice>;
  }
}

function showPart({ text, unverified }: AnswerPart): Markup | string {
  return unverified ? <mark title="No tool returned this amount.">{text} (unverified)</mark> : text;
}

function Approval({ entry: card, place, isOpen }: Showing<ApprovalCard>): Markup {
  const preview = card.preview as FixPreview | null;
  const buttons = isOpen && (
    <ApproveOrReject action={`${place.path}/decisions`} values={{ call_id: card.callId }} preview={preview} />
  );
  if (preview !== null) return <FixCard preview={preview}>{buttons}</FixCard>;
  return (
    <div class="proposal call">
      <h3>
        The copilot asks to call <code>{card.tool}</code>
      </h3>
      <p>
        It is not one of the copilot's read-only tools, so it waits for you. The server may still refuse it.
      </p>
      <pre>{JSON.stringify(card.arguments, null, 2)}</pre>
      {buttons}
    </div>
  );
}
