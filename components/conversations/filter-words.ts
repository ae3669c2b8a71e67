import { ownTurns } from "@/components/charts/drift-words";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { namesIn, spanIn, turnRange } from "@/lib/api/routes/drift-point";
import { clip } from "@/lib/display";
import type { ReviewFilter } from "@/lib/review/verdict";
import { METADATA_PREFIX, MIN_PREFIX } from "@/lib/transcript/grouping";
import { periodWords, zoneName } from "@/lib/transcript/time-words";

export const STATE_NAMES = { flagged: "Flagged", clean: "Clean", unclassified: "Not classified", failed: "Failed" };

export const REVIEW_NAMES: Record<ReviewFilter, string> = {
  unreviewed: "Unreviewed flags",
  confirmed: "Confirmed flags",
  rejected: "Rejected flags",
  disputed: "Disputed flags",
  added: "Added by reviewers",
};

/** Each filter that is set: its name in the address, and a few words for it. */
export function activeFilters(query: ConversationQuery, labelName: (id: string) => string) {
  const { q, label, agent, model, role, tool, show, status, turn, ownTurn, line, otherThan, metadata, bounds } = query;
  const period = periodWords(query);
  const texts = {
    q: q && `“${clip(q, 40)}”`,
    label: label && labelName(label),
    agent: agent && `Agent: ${agent}`,
    model: model && `Model: ${model}`,
    role: role && `Role: ${role}`,
    tool: tool && `Calls ${tool}`,
    [query.from ? "from" : "to"]: period && `Began ${period} (${zoneName(query.zone)})`,
    show: show && STATE_NAMES[show],
    status: status && REVIEW_NAMES[status],
    turn: turn && `${status === "added" ? "Added" : "Flagged"} at turn ${turn}`,
    ownTurn: ownTurn && `In the table: ${ownTurns(...turnRange(ownTurn))}`,
    during: query.during && `In the table: ${spanWords(query.during, query.zone)}`,
    line: line && `In the table: ${line}`,
    otherThan: otherThan && `In the table: not ${namesIn(otherThan).join(", ")}`,
  };
  return [
    ...Object.entries(texts).flatMap(([parameter, text]) => (text ? [{ parameter, text }] : [])),
    ...metadata.map(({ key, value }) => ({ parameter: METADATA_PREFIX + key, text: `${key}: ${value}` })),
    ...bounds.map(({ prefix, key, value }) => ({
      parameter: prefix + key,
      text: `${key}: ${value} or ${prefix === MIN_PREFIX ? "more" : "less"}`,
    })),
  ];
}

function spanWords(span: string, zone?: string): string {
  const [from, to] = spanIn(span);
  return periodWords({ from, to, zone });
}
