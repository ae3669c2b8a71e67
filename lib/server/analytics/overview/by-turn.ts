import { type DriftPoint, driftByTurn } from "@/lib/stats/drift";
import type { Actor } from "../../access/actor";
import { db } from "../../db/client";
import { type RunScope, visibleFlags, visibleScores } from "../../query/visibility";

/** Every label's flags at each turn of the conversation, as the API gives them. */
export async function datasetDrift(actor: Actor, scope: RunScope): Promise<DriftPoint[]> {
  const scores = visibleScores(actor, scope);
  const [lengths, unscored, flags] = await db().$transaction(
    [
      db().$queryRaw<{ turns: number; count: number }[]>`
        SELECT c."turnCount" AS turns, count(*) FILTER (WHERE r.state = 'classified')::int AS count FROM ${scores} GROUP BY 1`,
      db().$queryRaw<{ turn: number; count: number }[]>`
        SELECT turn, count(*)::int AS count FROM ${scores}, unnest(r."unscoredTurns") turn
        WHERE r.state = 'classified' AND r."unscoredTurns" <> '{}' GROUP BY 1`,
      db().$queryRaw<{ turn: number; label: string; count: number }[]>`
        SELECT f.turn, f.label, count(*)::int AS count FROM ${visibleFlags(actor, scope)} GROUP BY 1, 2`,
    ],
    { isolationLevel: "RepeatableRead" },
  );
  return driftByTurn({ lengths, unscored, flags });
}
