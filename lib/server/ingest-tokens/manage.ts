import { type Actor, systemActor } from "../access/actor";
import { db } from "../db/client";
import { notFound, ServiceError } from "../errors";
import { hashSecret, newId, newSecret } from "../ids";
import { findDataset } from "../query/dataset";
import { INGEST_PREFIX } from "./authenticate";

export async function issueIngestToken(actor: Actor, datasetId: string, name: string) {
  await findDataset(actor, datasetId, "editor");
  const [id, token] = [newId(), INGEST_PREFIX + newSecret()];
  await db().ingestToken.create({ data: { id, datasetId, name, madeBy: actor.name, hash: hashSecret(token) } });
  return { id, name, token };
}

/** For the operator, who has the database and so needs no actor. The address is only recorded, as the token's maker. */
export async function issueOperatorIngestToken(email: string, datasetId: string): Promise<string> {
  const dataset = await db().dataset.findUnique({ where: { id: datasetId } });
  if (!dataset)
    throw new ServiceError(
      "not_found",
      `No dataset has the id "${datasetId}". An id is the end of its page's address.`,
    );
  const operator = { ...systemActor(dataset.workspaceId), name: email };
  return (await issueIngestToken(operator, datasetId, "Command line")).token;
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
