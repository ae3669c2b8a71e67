import type { Agent } from "@/lib/transcript/conversation";
import type { Draft } from "../drafts/format";
import { plainText } from "../messages/content";
import { asksAgain, type Call, CallReader } from "./call";
import { failedResult } from "./failure";
import { History, isReply, type SavedHistory } from "./history";
import { LeftOut, NoMessagesError } from "./left-out";
import { type Entry, entriesOf, resultText } from "./payload";
import { hasContent } from "./span";
import { innermost, type PlacedSpan } from "./tree";

/** A replay between two traces, as JSON. It can go on from there without the spans that led to it. */
export interface SavedReplay {
  history: SavedHistory;
  agents: Agent[];
  last?: Call & { end: number };
  opening?: string;
}

/** Rebuilds a conversation from its traces, oldest first. `pause` is given the replay as it stands after that many. */
export function replay(
  traces: PlacedSpan[][],
  { from, pause }: { from?: SavedReplay; pause?: { after: number; keep(saved: SavedReplay): void } } = {},
): Pick<Draft, "agents" | "turns" | "adjustments"> {
  const leftOut = new LeftOut();
  const chat = new Replay(new CallReader(traces, leftOut));
  if (from) chat.restore(from);
  for (const [index, spans] of traces.entries()) {
    const checks = innermost(spans, (span) => Boolean(span.aside) && hasContent(span));
    for (const { aside } of checks) if (aside) leftOut.add(`${aside} calls`);
    chat.addTrace(spans.filter(({ aside }) => !aside));
    if (pause?.after === index + 1) pause.keep(chat.save());
  }
  const { turns } = chat.history;
  if (turns.length === 0) throw new NoMessagesError(leftOut.whyNoMessages());
  return { agents: [...chat.agents.values()], turns, adjustments: leftOut.adjustments() };
}

const spelling = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

const keyOf = ({ kind, callId, text }: Entry) => `${kind} ${callId ?? text}`;
/** What a span is sent takes its start as its time, and what it gives back takes its end. */
const endOf = ({ start, end }: PlacedSpan) => Math.max(start, end);

class Replay {
  readonly history = new History();
  readonly agents = new Map<string, Agent>();
  private readonly spellings = new Set<string>();
  /** The agents that have called a model in this trace. */
  private readonly active = new Set<string>();
  private last?: Call & { end: number };

  constructor(private readonly reader: CallReader) {}

  save(): SavedReplay {
    return {
      history: this.history.save(),
      agents: [...this.agents.values()],
      last: this.last,
      opening: this.reader.opening,
    };
  }

  restore({ history, agents, last, opening }: SavedReplay): void {
    this.history.restore(history);
    for (const agent of agents) this.describe(agent.name, agent);
    this.last = last;
    this.reader.opening = opening;
  }

  addTrace(spans: PlacedSpan[]): void {
    this.history.startTrace();
    this.reader.startTrace(spans);
    this.active.clear();
    let calls = innermost(spans, (span) => span.kind === "model" && hasContent(span));
    if (calls.length === 0) calls = innermost(spans, (span) => span.kind === "other" && hasContent(span));
    const tools = innermost(spans, ({ kind }) => kind === "tool").filter(
      (span) => hasContent(span) || (span.failure && calls.length > 0),
    );
    const holder = spans.find((span) => span.state);
    if (holder) this.addState(holder, calls);
    else this.addSteps(calls, tools);
    for (const { agent } of spans) {
      if (agent && !this.spellings.has(spelling(agent))) this.describe(agent, {});
    }
  }

  /** The state has the turns. The calls add who wrote each reply, when, and with which prompt. */
  private addState({ state, start }: PlacedSpan, calls: PlacedSpan[]): void {
    const authors = new Map<string | undefined, string>();
    const times = new Map<string, number>();
    const note = (entries: Entry[], time: number) => {
      for (const key of entries.map(keyOf)) if (!times.has(key)) times.set(key, time);
    };
    for (const call of calls.toSorted((a, b) => a.start - b.start)) {
      note(entriesOf(call.input, "user"), call.start);
      note(entriesOf(call.output, "assistant"), endOf(call));
    }
    for (const call of calls) {
      const { output, agent } = this.readCall(call);
      for (const { messageId } of output) if (messageId) authors.set(messageId, agent);
    }
    let time = start;
    for (const entry of this.history.unseen(entriesOf(state, "user"), "")) {
      time = Math.max(time, times.get(keyOf(entry)) ?? 0);
      this.history.add(entry, entry.name ?? authors.get(entry.messageId) ?? entry.role, "", time);
    }
  }

  private addSteps(calls: PlacedSpan[], tools: PlacedSpan[]): void {
    const taken = new Set<Entry>();
    const steps = calls.map((call) => ({ time: call.start, run: () => this.addCall(call) }));
    for (const span of tools) {
      const agent = span.owner?.name ?? "assistant";
      const { tool = "tool", input } = span;
      let call: Entry | undefined;
      const begin = () => {
        call = this.history.openCall(span, taken);
        if (!call) {
          call = {
            kind: "tool_call",
            role: "assistant",
            text: `${tool}(${plainText(input)})`,
            tool,
            callId: span.callId,
          };
          this.history.add(call, agent, agent, span.start);
        }
        taken.add(call);
      };
      const finish = () => {
        const result = resultOf(span);
        if (!result || !call || !this.history.openCall(call)) return;
        this.history.add({ ...call, ...result, kind: "tool_result", role: "tool" }, tool, agent, endOf(span));
      };
      steps.push({ time: span.start, run: begin }, { time: Math.max(span.start, span.end), run: finish });
    }
    // In a tie tools go first, since the next model call can start in the millisecond that they end.
    const hasTimes = tools.every(({ start }) => start > 0);
    const ordered = hasTimes
      ? steps.slice(calls.length).concat(steps.slice(0, calls.length))
      : steps.slice(0, calls.length);
    for (const { run } of ordered.sort((a, b) => a.time - b.time)) run();
  }

  private addCall(span: PlacedSpan): void {
    const call = this.readCall(span);
    const { input, output, agent } = call;
    const outer = span.owner?.outer?.name;
    // A subagent's user is the agent that called it. A wrapper that has not called a model is no caller.
    const caller = outer !== undefined && this.active.has(outer) ? outer : undefined;
    if (this.last && this.last.end <= span.start && asksAgain(this.last, call)) this.history.startRequest();
    for (const entry of this.history.unseen(input, agent, span.cut?.includes("input"))) {
      this.history.add(entry, entry.name ?? (isReply(entry) ? agent : (caller ?? entry.role)), agent, span.start);
    }
    for (const entry of output) this.history.add(entry, agent, agent, endOf(span));
    this.active.add(agent);
    this.last = { ...call, end: span.end };
  }

  private readCall(span: PlacedSpan): Call {
    const call = this.reader.read(span);
    const { instructions } = call;
    this.describe(call.agent, { ...(span.model && { model: span.model }), ...(instructions && { instructions }) });
    return call;
  }

  private describe(name: string, details: Partial<Agent>): void {
    this.spellings.add(spelling(name));
    this.agents.set(name, { name, ...details, ...this.agents.get(name) });
  }
}

function resultOf({ output, failure }: PlacedSpan): Pick<Entry, "text" | "failure"> | undefined {
  if (output != null) return { text: failure ? failedResult(failure, resultText(output)) : resultText(output) };
  return failure ? { text: failedResult(failure), failure } : undefined;
}
