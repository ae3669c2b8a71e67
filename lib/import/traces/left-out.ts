import type { Adjustment } from "../adjustment";
import { BadRecordError } from "../errors";
import type { Entry } from "./payload";

/** What OpenInference writes in place of text that it was told to hide. */
const REDACTED = "__REDACTED__";

const NO_MESSAGES = {
  "redacted texts": `The trace's messages were hidden when it was recorded, and read ${REDACTED}. Turn off the settings that hide them, such as OPENINFERENCE_HIDE_INPUTS.`,
  "guardrail calls": "The trace holds only a guardrail's calls, which are not part of a conversation.",
  "evaluator calls": "The trace holds only an evaluator's calls, which are not part of a conversation.",
  "ends of requests or replies that the recorder cut short":
    "The trace's messages were cut short. Raise the limits on span attributes where the trace is recorded.",
  "alternative replies": undefined,
};

type What = keyof typeof NO_MESSAGES;

export class NoMessagesError extends BadRecordError {}

/** Counts what a conversation's spans hold and its turns do not. */
export class LeftOut {
  private readonly counts = new Map<What, number>();

  add(what: What, count = 1): void {
    if (count > 0) this.counts.set(what, (this.counts.get(what) ?? 0) + count);
  }

  withoutRedacted(entries: Entry[]): Entry[] {
    return entries.flatMap((entry) => {
      if (entry.kind === "tool_call" || entry.kind === "tool_result" || !entry.text.includes(REDACTED)) return entry;
      const lines = entry.text.split("\n");
      const kept = lines.filter((line) => line.trim() !== REDACTED);
      this.add("redacted texts", lines.length - kept.length);
      return kept.length > 0 ? { ...entry, text: kept.join("\n") } : [];
    });
  }

  adjustments(): Adjustment[] {
    return [...this.counts].map(([what, count]) => ({ kind: "left-out", what, count }));
  }

  whyNoMessages(): string {
    const cause = Object.entries(NO_MESSAGES).find(([what]) => this.counts.has(what as What))?.[1];
    return cause ?? "The trace holds no messages. Content capture may be off: turn it on where the trace is recorded.";
  }
}
