import type { Actor } from "../access/actor";
import { lastTurnAt } from "../live/standing-import";
import { findDataset } from "../query/dataset";
import { getTraceStatus } from "../traces/status";

/** What someone who has just pointed their agents at a dataset wants to know. */
export async function getConnection(actor: Actor, datasetId: string) {
  await findDataset(actor, datasetId, "editor");
  const traces = await getTraceStatus(actor, datasetId);
  return { lastTurnAt: await lastTurnAt(datasetId), spans: traces?.spans ?? 0, whyNoTurns: traces?.whyNoTurns ?? null };
}
