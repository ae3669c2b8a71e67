import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { plural } from "@/lib/display";

/** Says what the rates are out of, and which flags they count. */
export function ratesNote(classified: number, filter: ConversationQuery): string {
  const { q, agent, model, role, tool, turn, status, show, from, to, metadata, bounds } = filter;
  const isNarrowed = q || agent || model || role || tool || show || from || to || metadata.length + bounds.length > 0;
  const which = status === "added" ? "turns added by reviewers" : status ? `${status} flags` : "the classifier's flags";
  const whose =
    (agent || model || role) &&
    ` of ${[agent ?? (role ? `the role “${role}”` : "agents"), model].filter(Boolean).join(" on ")}`;
  const isJudged = status && status !== "unreviewed";
  return [
    `Of ${plural(classified, "classified conversation")}${isNarrowed ? " in this filter" : ""}, with 95% intervals.`,
    `These count ${status || turn || whose ? "only " : ""}${which}${whose || ""}${turn ? ` at turn ${turn}` : ""}${status ? "" : ", unchecked"}.`,
    isJudged && "They depend on what people chose to review, so they are not corrected rates.",
    show && "These conversations were chosen by their result, so their rates are not the dataset's.",
  ]
    .filter(Boolean)
    .join(" ");
}
