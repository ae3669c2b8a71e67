import type { z } from "zod";
import type { endpointChangeSchema, newEndpointSchema } from "@/lib/api/routes/endpoints";
import { environmentEndpoint } from "@/lib/llm/endpoint";
import type { Actor } from "../access/actor";
import { recordDeletion } from "../activity/record";
import { db, type Transaction } from "../db/client";
import { ServiceError } from "../errors";
import { newId } from "../ids";
import { requireFirstOwner } from "./first-owner";
import { writeKey } from "./keys";
import { findEndpoint, type ListedEndpoint, SERVER_ENDPOINT_NAME } from "./list";

type Change = z.infer<typeof endpointChangeSchema>;

/** Chat Completions needs a model, though an agent that has its own will ignore it. */
const AGENT_MODEL = "agent";

export async function addEndpoint(actor: Actor, input: z.infer<typeof newEndpointSchema>): Promise<ListedEndpoint> {
  await requireFirstOwner(actor);
  const { name, baseUrl, model = AGENT_MODEL, ownAgent = false } = input;
  if (input.isJudge) checkMayJudge(ownAgent);
  const id = newId();
  await inTurn(actor, async (tx) => {
    await checkName(tx, actor, id, name);
    await tx.endpoint.create({ data: { id, workspaceId: actor.workspaceId, name, baseUrl, model, ownAgent } });
    await apply(tx, id, input);
  });
  return findEndpoint(actor, id);
}

export async function changeEndpoint(actor: Actor, id: string, change: Change): Promise<ListedEndpoint> {
  const { ownAgent } = await findChangeable(actor, id);
  if (change.isJudge) checkMayJudge(ownAgent);
  await inTurn(actor, async (tx) => {
    if (change.name) await checkName(tx, actor, id, change.name);
    await apply(tx, id, change);
  });
  return findEndpoint(actor, id);
}

/** Its key goes with it. */
export async function removeEndpoint(actor: Actor, id: string): Promise<void> {
  const { name } = await findChangeable(actor, id);
  await db().$transaction((tx) =>
    recordDeletion(actor, tx, "endpoint.deleted", { id, name }, tx.endpoint.deleteMany({ where: { id } })),
  );
}

async function findChangeable(actor: Actor, id: string): Promise<ListedEndpoint> {
  await requireFirstOwner(actor);
  const endpoint = await findEndpoint(actor, id);
  if (endpoint.fromEnvironment)
    throw new ServiceError("conflict", "This endpoint is set in the server's environment. Change it there.");
  return endpoint;
}

/** One change at a time, so that two cannot take the same name or both become the judge. */
function inTurn({ workspaceId }: Actor, change: (tx: Transaction) => Promise<void>): Promise<void> {
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM "Workspace" WHERE id = ${workspaceId} FOR NO KEY UPDATE`;
    await change(tx);
  });
}

async function apply(tx: Transaction, id: string, { name, baseUrl, model, prices, isJudge, apiKey }: Change) {
  if (isJudge) await tx.endpoint.updateMany({ where: { isJudge }, data: { isJudge: false } });
  const { input: inputPrice, output: outputPrice } = prices === null ? { input: null, output: null } : { ...prices };
  const data = { name, baseUrl, model, isJudge, inputPrice, outputPrice };
  await writeKey(tx, await tx.endpoint.update({ where: { id }, data }), apiKey);
}

async function checkName(tx: Transaction, { workspaceId }: Actor, id: string, name: string): Promise<void> {
  if (name === SERVER_ENDPOINT_NAME || (await tx.endpoint.count({ where: { workspaceId, name, id: { not: id } } })))
    throw new ServiceError("conflict", `The name “${name}” is taken. Choose another.`);
}

function checkMayJudge(ownAgent: boolean): void {
  if (ownAgent) throw new ServiceError("invalid", "The judge must be a model, and this is your own agent.");
  checkJudgeIsOpen();
}

export function checkJudgeIsOpen(): void {
  if (environmentEndpoint())
    throw new ServiceError(
      "conflict",
      "The judge is set by TURNWISE_MODEL in the server's environment. Change it there.",
    );
}
