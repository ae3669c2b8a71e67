import { parseTime } from "@/lib/transcript/time";
import type { JsonObject } from "../records/json";

/** One step of a trace, whichever tool recorded it. */
export interface Span {
  id: string;
  traceId: string;
  parentId?: string;
  conversationId?: string;
  /** A session can hold several conversations. It stands in for one where none is named. */
  sessionId?: string;
  kind: "model" | "tool" | "other";
  /** Milliseconds. Zero when unknown. */
  start: number;
  end: number;
  /** The agent that this span and those below it belong to. */
  agent?: string;
  /** The name of an agent's span, where no attribute names the agent. */
  title?: string;
  /** A step of a graph, which counts as an agent unless it runs inside one. */
  node?: string;
  /** This span and those below it check the conversation, and take no part in it. */
  aside?: "guardrail" | "evaluator";
  model?: string;
  tool?: string;
  callId?: string;
  system?: unknown;
  input?: unknown;
  output?: unknown;
  /** The sides of which the recorder kept only a part. */
  cut?: ("input" | "output")[];
  /** Why a tool failed. */
  failure?: string;
  /** The trace's whole message list, where the framework keeps one. */
  state?: unknown[];
  metadata?: JsonObject;
}

export const hasContent = ({ input, output }: Span) => input != null || output != null;

export function asideOf(type: unknown): Span["aside"] {
  if (typeof type !== "string") return undefined;
  if (/guardrail/i.test(type)) return "guardrail";
  return /evaluator/i.test(type) ? "evaluator" : undefined;
}

/** Numbers too small to be milliseconds since 1970 stay as they are, since they still give the order. */
export function toTime(value: unknown): number {
  if (Array.isArray(value)) return Number(value[0]) * 1e3 + Number(value[1]) / 1e6 || 0;
  const number = typeof value === "number" || typeof value === "string" ? Number(value) : Number.NaN;
  return (number < 1e12 ? number : (parseTime(value) ?? number)) || 0;
}

const PLUMBING_NODES = /^(model|model_request|call_model|tools?|__\w+__)$|\.(before|after)_(model|agent)$/;

/** The agent that LangGraph's metadata names. A prebuilt agent's inner nodes belong to the node around them. */
export function graphAgent(metadata: JsonObject): string | undefined {
  const { lc_agent_name: name, langgraph_node: node, langgraph_checkpoint_ns: namespace } = metadata;
  if (typeof name === "string" && name) return name;
  const outer = typeof namespace === "string" ? namespace.split("|").slice(0, -1) : [];
  const nodes = [...outer.map((step) => step.split(":")[0]), node].filter(
    (step): step is string => typeof step === "string" && step !== "" && !PLUMBING_NODES.test(step),
  );
  return nodes.findLast((step) => step !== "agent") ?? nodes[0];
}
