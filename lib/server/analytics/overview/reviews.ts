import { sum } from "d3-array";
import type { Reviewed, ReviewFilter } from "@/lib/review/verdict";
import type { Actor } from "../../access/actor";
import { db } from "../../db/client";
import { addedTurns, hasYes, statusOfFlag } from "../../query/rulings";
import { type RunScope, visibleFlags, visibleScores } from "../../query/visibility";

type Group = { label: string; status: ReviewFilter; count: number };

/** What reviewers made of a run's `flags`, and what they added. Only conversations with a verdict are looked at. */
export async function countReviews(actor: Actor, scope: RunScope, flags: number) {
  // IS TRUE makes it one hash table, and not a look-up for every flag.
  const groups = await db().$queryRaw<Group[]>`
    SELECT f.label, ${statusOfFlag} AS status, count(*)::int AS count FROM ${visibleFlags(actor, scope)}
    WHERE (f."conversationId" IN (SELECT "conversationId" FROM "Verdict")) IS TRUE GROUP BY 1, 2
    UNION ALL
    SELECT f.label, 'added', count(*)::int FROM ${visibleScores(actor, scope)} CROSS JOIN LATERAL ${addedTurns} f
    WHERE ${hasYes} GROUP BY 1`;
  const total = (status: ReviewFilter, among = groups) =>
    sum(among, (each) => (each.status === status ? each.count : 0));
  const judged = { confirmed: total("confirmed"), rejected: total("rejected"), disputed: total("disputed") };
  return {
    statuses: { unreviewed: Math.max(0, flags - sum(Object.values(judged))), ...judged },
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
