import { plural } from "@/lib/display";

export interface Coverage {
  conversations: number;
  busy: boolean;
  results: { classified: number; failed: number; pending: number };
}

/** What a run has no result for, in sentences. It is empty if every conversation is classified. */
export function describeGaps({ conversations, results: { classified, failed, pending } }: Coverage): string {
  const rest = conversations - classified - failed - pending;
  const gaps = [
    failed > 0 && `Classification failed for ${plural(failed, "conversation")}.`,
    pending > 0 && `Classification has yet to reach ${plural(pending, "conversation")}.`,
    rest > 0 && `${plural(rest, "conversation")} ${rest === 1 ? "is" : "are"} not classified.`,
  ];
  return gaps.filter(Boolean).join(" ");
}

/** Why a run has no result at all, as a title. There is none once a conversation is classified. */
export function whyNoResults({ conversations, busy, results }: Coverage): string | undefined {
  if (results.classified > 0) return undefined;
  if (busy || results.pending > 0) return "Not classified yet";
  if (conversations === 0) return "No conversations yet";
  return results.failed > 0 ? "Classification failed" : "Nothing is classified";
}
