import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { visibleScores } from "../query/visibility";
import { findExperiment } from "./find";

/** One protocol on one team. */
export interface Arm {
  protocol: string;
  models: string;
  planned: number;
  played: number;
  failed: number;
  /** Of the conversations that the actor may see: those whose scenario can tell completion, and those that completed. */
  refereed: number;
  completed: number;
}

/** In the order planned. */
export async function listArms(actor: Actor, id: string): Promise<Arm[]> {
  const { datasetId } = await findExperiment(actor, id);
  return db().$queryRaw<Arm[]>`
    SELECT t.plan #>> '{metadata,protocol}' AS protocol, t.plan #>> '{metadata,models}' AS models,
      count(*)::int AS planned, count(*) FILTER (WHERE t.state = 'played')::int AS played,
      count(*) FILTER (WHERE t.state = 'failed')::int AS failed,
      count(seen.completed)::int AS refereed, count(*) FILTER (WHERE seen.completed = 'true')::int AS completed
    FROM "Trial" t LEFT JOIN (
      SELECT c.id, c.metadata ->> 'completed' AS completed FROM ${visibleScores(actor, { datasetId, runId: null })}
    ) seen ON seen.id = t."conversationId"
    WHERE t."experimentId" = ${id} GROUP BY 1, 2 ORDER BY min(t.position)`;
}
