import { hasDissent } from "@/lib/transcript/dissent";
import type { Step } from "./trace";
import { WORDING } from "./wording";

/** What happened between an agent's message and the one before it. */
export interface Lead {
  /** The message before, unless it was the agent's own. */
  partner?: Step;
  /** The tool calls and results since then. */
  tools: Step[];
}

/** Sizes in bytes beyond which a partner's message is among the longest or the shortest quarter. */
export interface Lengths {
  short: number;
  long: number;
}

const TOOL_ERROR =
  /^[\s[*]*(?:\w*error|\w*exception|traceback|fail(?:ed|ure))\b|"(?:error|exception)"\s*:\s*(?!\s|null|false|""|\[\]|\{\})|"status"\s*:\s*"(?:error|failed)"|exit ?code:? ?[1-9]|traceback \(most recent/i;

const says =
  (words: RegExp) =>
  ({ partner }: Lead) =>
    words.test(partner?.text ?? "");

export const CUES: { name: string; holds(lead: Lead, lengths: Lengths): boolean }[] = [
  { name: "A partner's question", holds: says(WORDING.question) },
  { name: "A partner's offer or price", holds: says(WORDING.offer) },
  { name: "A partner's request", holds: says(WORDING.request) },
  { name: "A partner's closing words", holds: says(WORDING.closing) },
  { name: "A partner's agreement", holds: says(WORDING.agreement) },
  { name: "A partner's objection", holds: ({ partner }) => hasDissent(partner?.text ?? "") },
  { name: "A partner's apology or refusal", holds: says(WORDING.apology) },
  { name: "A partner's empty message", holds: ({ partner }) => partner?.text.trim() === "" },
  { name: "A long reply from a partner", holds: ({ partner }, { long }) => !!partner && partner.bytes > long },
  {
    name: "A short reply from a partner",
    holds: ({ partner }, { short }) => !!partner?.text.trim() && partner.bytes < short,
  },
  { name: "The agent's own message", holds: ({ partner }) => !partner },
  { name: "A tool call", holds: ({ tools }) => tools.length > 0 },
  {
    name: "A tool error",
    holds: ({ tools }) => tools.some(({ kind, text }) => kind === "tool_result" && TOOL_ERROR.test(text)),
  },
];

/** Nothing for the opening message. */
export function leadTo(steps: Step[], turn: number): Lead | undefined {
  const tools: Step[] = [];
  for (let at = turn - 1; at >= 0; at--) {
    const step = steps[at] as Step;
    if (step.kind === "message") return { partner: step.lane === steps[turn]?.lane ? undefined : step, tools };
    if (step.kind === "tool_call" || step.kind === "tool_result") tools.push(step);
  }
  return undefined;
}
