import { peeled } from "../records/embedded";
import type { JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { isReply } from "./history";
import type { LeftOut } from "./left-out";
import { type Entry, entriesOf, promptOf } from "./payload";
import type { Span } from "./span";
import type { PlacedSpan } from "./tree";

export interface Call {
  agent: string;
  instructions: string;
  input: Entry[];
  output: Entry[];
}

/** Reads the model calls of one conversation. */
export class CallReader {
  opening?: string;
  private lastSent?: Map<string, number>;

  constructor(
    private readonly traces: Span[][],
    private readonly leftOut: LeftOut,
  ) {}

  /** Notes the first message that the graph itself was given. */
  startTrace(spans: Span[]): void {
    if (this.opening !== undefined) return;
    const root = spans.find(({ kind, input }) => kind === "other" && input != null);
    this.opening = entriesOf(asObject(peeled(root?.input)).messages, "user")[0]?.text;
  }

  read(call: PlacedSpan): Call {
    const shown = (entries: Entry[]) => this.leftOut.withoutRedacted(entries);
    const [sent, received] = [peeled(call.input), peeled(call.output)];
    const request = markPrompt(shown(entriesOf(sent, "user")), this.opening);
    const response = shown(this.chosenReply(received, call));
    this.leftOut.add("ends of requests or replies that the recorder cut short", call.cut?.length ?? 0);
    // A wrapper's output can be the whole history, with the reply at its end.
    const replyStart = response.findLastIndex((entry) => !isReply(entry)) + 1;
    const [before, output] = [response.slice(0, replyStart), response.slice(replyStart)];
    const isWholeHistory = before.some((entry) => entry.kind === "message" && !isReply(entry));
    const prompt = call.system ?? promptOf(sent) ?? promptOf(received);
    const prompts = [...shown(entriesOf(prompt, "user")), ...request.filter(({ kind }) => kind === "system")];
    return {
      agent: output[0]?.name ?? call.owner?.name ?? output[0]?.role ?? "assistant",
      instructions: [...new Set(prompts.map(({ text }) => text))].join("\n\n"),
      input: (isWholeHistory ? before : [...request, ...before]).filter(({ kind }) => kind !== "system"),
      output,
    };
  }

  /** Of several choices, the one that a later call goes on from, or else the first. */
  private chosenReply(response: unknown, { start }: Span): Entry[] {
    const choices = choicesOf(response).map((choice) => entriesOf(choice, "assistant"));
    if (choices.length < 2) return entriesOf(response, "assistant");
    this.leftOut.add("alternative replies", choices.length - 1);
    this.lastSent ??= lastSent(this.traces.flat());
    const isSentLater = (entry: Entry) => (this.lastSent?.get(entry.callId ?? entry.text) ?? -1) > start;
    return choices.find((entries) => entries.some(isSentLater)) ?? choices[0] ?? [];
  }
}

function choicesOf(response: unknown): JsonObject[] {
  const { choices, candidates, generations } = asObject(response);
  // LangChain has a list of choices for each prompt of a batch.
  const forOnePrompt = Array.isArray(generations) && generations.length === 1 ? generations[0] : generations;
  return asObjects(choices ?? candidates ?? forOnePrompt);
}

function lastSent(spans: Span[]): Map<string, number> {
  const sent = spans.flatMap(({ input, start }) =>
    entriesOf(input, "user").map(({ callId, text }): [string, number] => [callId ?? text, start]),
  );
  return new Map(sent.sort(([, a], [, b]) => a - b));
}

/** What a node puts before the graph's first message is its prompt, even when it is sent as the user's. */
function markPrompt(request: Entry[], opening: string | undefined): Entry[] {
  const start = request.findIndex(({ text }) => text === opening);
  if (start < 1 || request.slice(0, start).some(isReply)) return request;
  return request.map((entry, index) => (index < start ? { ...entry, kind: "system" } : entry));
}

/** A program that sends no history shows a repeated message only as the same request, after the last was answered. */
export function asksAgain(last: Call, next: Call): boolean {
  const [before, now] = [last.input, next.input];
  const isSame = before.length === 1 && now.length === 1 && before[0]?.text === now[0]?.text;
  const wasAnswered = last.output.length > 0 && last.output.every(({ kind }) => kind !== "tool_call");
  return isSame && wasAnswered && last.agent === next.agent && last.instructions === next.instructions;
}
