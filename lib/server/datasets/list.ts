import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { isServiceError } from "../errors";
import { getDataset } from "./get";

export async function listDatasets(actor: Actor) {
  const datasets = await db().dataset.findMany({
    where: { workspaceId: actor.workspaceId },
    orderBy: { createdAt: "desc" },
    select: { id: true },
  });
  const details = [];
  for (const { id } of datasets) details.push(await getDataset(actor, id).catch(unlessDeleted));
  return details.filter((detail) => detail !== undefined);
}

function unlessDeleted(error: unknown): undefined {
  if (!isServiceError(error) || error.code !== "not_found") throw error;
}
