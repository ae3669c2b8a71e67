import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { type RunScope, visibleScores } from "./visibility";

/** Of the classified conversations that began at `from` or later and before `to`, how many have a flag of the label. */
export async function countSpan(actor: Actor, scope: RunScope, label: string, { from, to }: { from: Date; to: Date }) {
  const [counts] = await db().$queryRaw<{ conversations: number; flagged: number }[]>`
    SELECT count(*)::int AS conversations, count(*) FILTER (WHERE ${label} = ANY(r."flaggedLabels"))::int AS flagged
    FROM ${visibleScores(actor, scope)}
    WHERE r.state = 'classified' AND c."startedAt" >= ${from.toISOString()}::timestamptz AND c."startedAt" < ${to.toISOString()}::timestamptz`;
  return counts ?? { conversations: 0, flagged: 0 };
}
