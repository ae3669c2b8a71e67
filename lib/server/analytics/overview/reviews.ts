import { sum } from "d3-array";
import type { Reviewed, ReviewFilter } from "@/lib/review/verdict";
import type { Actor } from "../../access/actor";
import { db, sql } from "../../db/client";
import { matchingTurns } from "../../query/filter";
import { hasYes, statusOfFlag } from "../../query/rulings";
import { type Selection, selectedFlags, selectedScores } from "../../query/selection";

type Group = { label: string; status: ReviewFilter; count: number };

/** What reviewers made of a selection's `flags`, and what they added. Only conversations with a verdict are looked at. */
export async function countReviews(actor: Actor, selection: Selection, flags: number) {
  const { status: only } = selection.query;
  // IS TRUE makes it one hash table, and not a look-up for every flag.
  const ofFlags = sql`
    SELECT f.label, ${statusOfFlag} AS status, count(*)::int AS count FROM ${selectedFlags(actor, selection)}
    WHERE (f."conversationId" IN (SELECT "conversationId" FROM "Verdict")) IS TRUE GROUP BY 1, 2`;
  const ofAdded = sql`
    SELECT f.label, 'added' AS status, count(*)::int AS count FROM ${selectedScores(actor, selection)},
      LATERAL ${matchingTurns({ ...selection.query, label: undefined, status: "added" })} AND ${hasYes} GROUP BY 1`;
  const wanted = only === "added" ? ofAdded : only ? ofFlags : sql`${ofFlags} UNION ALL ${ofAdded}`;
  const groups = await db().$queryRaw<Group[]>(wanted);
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
