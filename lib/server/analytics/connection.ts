import type { Actor } from "../access/actor";
import { lastTurnAt } from "../live/standing-import";
import { findDataset } from "../query/dataset";

/** What someone who has just pointed their agents at a dataset wants to know. */
export async function getConnection(actor: Actor, datasetId: string) {
  await findDataset(actor, datasetId, "editor");
  return { lastTurnAt: await lastTurnAt(datasetId), problem: null };
}
