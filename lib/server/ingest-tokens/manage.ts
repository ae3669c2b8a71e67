import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { notFound } from "../errors";
import { hashSecret, newId, newSecret } from "../ids";
import { findDataset } from "../query/dataset";
import { INGEST_PREFIX } from "./authenticate";

export async function issueIngestToken(actor: Actor, datasetId: string, name: string) {
  await findDataset(actor, datasetId, "editor");
  const [id, token] = [newId(), INGEST_PREFIX + newSecret()];
  await db().ingestToken.create({ data: { id, datasetId, name, madeBy: actor.name, hash: hashSecret(token) } });
  return { id, name, token };
}

export async function listIngestTokens(actor: Actor, datasetId: string) {
  await findDataset(actor, datasetId, "editor");
  return db().ingestToken.findMany({
    where: { datasetId },
    orderBy: { createdAt: "asc" },
    select: { id: true, name: true, madeBy: true, createdAt: true },
  });
}

export async function revokeIngestToken(actor: Actor, datasetId: string, id: string): Promise<void> {
  await findDataset(actor, datasetId, "editor");
  const { count } = await db().ingestToken.deleteMany({ where: { id, datasetId } });
  if (count === 0) throw notFound("ingest token");
}
