import { sum } from "d3-array";
import type { Reviewed, ReviewFilter } from "@/lib/review/verdict";
import type { Actor } from "../../access/actor";
import { sql } from "../../db/client";
import { queryWithoutJit } from "../../db/without-jit";
import { matchingTurns } from "../../query/filter";
import { statusOfFlag } from "../../query/rulings";
import { type Selection, selectedFlags, selectedScores } from "../../query/selection";

type Group = { label: string; status: ReviewFilter; count: number };

/** What reviewers made of a selection's `flags`, and what they added. Only conversations with a verdict are looked at. */
export async function countReviews(actor: Actor, selection: Selection, flags: number) {
  const { status: only } = selection.query;
  // OFFSET 0 makes it one look-up for each such conversation, and never a pass over the dataset.
  const ofFlags = sql`
    SELECT f.label, ${statusOfFlag} AS status, count(*)::int AS count
    FROM (SELECT DISTINCT "conversationId" AS id FROM "Verdict") judged,
      LATERAL (SELECT f.* FROM ${selectedFlags(actor, selection)} WHERE f."conversationId" = judged.id OFFSET 0) f
    GROUP BY 1, 2`;
  const ofAdded = sql`
    SELECT f.label, 'added' AS status, count(*)::int AS count
    FROM (SELECT DISTINCT "conversationId" AS id FROM "Verdict" WHERE value = 'yes') judged, LATERAL (
      SELECT f.label FROM ${selectedScores(actor, selection)},
        LATERAL ${matchingTurns({ ...selection.query, label: undefined, status: "added" })} AND c.id = judged.id OFFSET 0) f
    GROUP BY 1`;
  const wanted = only === "added" ? ofAdded : only ? ofFlags : sql`${ofFlags} UNION ALL ${ofAdded}`;
  const groups = await queryWithoutJit<Group>(wanted);
  const total = (status: ReviewFilter, among = groups) =>
    sum(among, (each) => (each.status === status ? each.count : 0));
  const judged = { confirmed: total("confirmed"), rejected: total("rejected"), disputed: total("disputed") };
  return {
    statuses: { unreviewed: only === "added" ? 0 : Math.max(0, flags - sum(Object.values(judged))), ...judged },
    added: total("added"),
    ofLabel(label: string): Reviewed & { disputed: number } {
      const own = groups.filter((each) => each.label === label);
      return {
        confirmed: total("confirmed", own),
        rejected: total("rejected", own),
        disputed: total("disputed", own),
        added: total("added", own),
      };
    },
  };
}
