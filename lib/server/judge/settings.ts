import type { z } from "zod";
import type { endpointSchema } from "@/lib/api/routes/judge";
import { errorMessage } from "@/lib/error-message";
import type { Endpoint } from "@/lib/llm/endpoint";
import { environmentEndpoint } from "@/lib/llm/endpoint";
import { RunStopped } from "@/lib/llm/faults";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { isFirstOwner, requireFirstOwner } from "../endpoints/first-owner";
import { readKey } from "../endpoints/keys";
import { listEndpoints } from "../endpoints/list";
import { addEndpoint, changeEndpoint, checkJudgeIsOpen, removeEndpoint } from "../endpoints/manage";
import { greet } from "../endpoints/probe";
import { isServiceError, ServiceError } from "../errors";

export const RUBRIC_CHANGED = "An upgrade has changed the judge's rubric. Start a new run.";

/** A refusal if this process cannot decrypt its key. That matters only once the judge is needed. */
type SavedJudge = Endpoint | ServiceError | undefined;

/** The judge is the whole server's. The result holds the key, and must not leave the server. */
export async function readSavedJudge(): Promise<SavedJudge> {
  const row = await db().endpoint.findFirst({ where: { isJudge: true } });
  try {
    return row ? { baseUrl: row.baseUrl, model: row.model, apiKey: await readKey(row) } : undefined;
  } catch (error) {
    if (isServiceError(error)) return error;
    throw error;
  }
}

/** The environment comes first. */
function requireJudge(saved: SavedJudge): Endpoint {
  const endpoint = environmentEndpoint() ?? saved;
  if (isServiceError(endpoint)) throw endpoint;
  if (!endpoint)
    throw new ServiceError("conflict", "No judge is set up. The server's first owner can do that in the settings.");
  return endpoint;
}

/** The key is sent only to the address that it was saved with. */
export function endpointOfRun({ baseUrl, model }: Omit<Endpoint, "apiKey">, saved: SavedJudge): Endpoint {
  let endpoint: Endpoint;
  try {
    endpoint = requireJudge(saved);
  } catch (error) {
    throw new RunStopped(errorMessage(error));
  }
  if (endpoint.baseUrl !== baseUrl)
    throw new RunStopped("The judge's address has changed since this run began. Start a new run.");
  return { ...endpoint, model };
}

export async function requireEndpoint(): Promise<Endpoint> {
  return requireJudge(await readSavedJudge());
}

export type JudgeSettings = Awaited<ReturnType<typeof getJudgeSettings>>;

export async function getJudgeSettings(actor: Actor) {
  const given = environmentEndpoint();
  const saved = await db().endpoint.findFirst({
    where: { isJudge: true },
    include: { key: { select: { endpointId: true } } },
  });
  const endpoint = given ?? saved;
  const hasKey = Boolean(given ? given.apiKey : saved?.key);
  return {
    endpoint: endpoint ? { baseUrl: endpoint.baseUrl, model: endpoint.model, hasKey } : null,
    fromEnvironment: given !== undefined,
    canChange: await isFirstOwner(actor),
  };
}

/** Those of the judge's model, for a million tokens, if they are saved in this workspace. */
export async function judgePrices(actor: Actor) {
  return (await listEndpoints(actor)).find(({ isJudge }) => isJudge)?.prices ?? undefined;
}

/** Changes the endpoint that the judge uses, or adds one for it. With null, it removes that endpoint and its key. */
export async function saveJudge(actor: Actor, endpoint: z.infer<typeof endpointSchema> | null): Promise<void> {
  await requireFirstOwner(actor);
  checkJudgeIsOpen();
  const all = await listEndpoints(actor);
  const current = all.find(({ isJudge }) => isJudge);
  if (!endpoint) return current && removeEndpoint(actor, current.id);
  if (!current) return void (await addEndpoint(actor, { ...endpoint, name: freeName(all), isJudge: true }));
  // The saved prices were those of the old model.
  await changeEndpoint(actor, current.id, { ...endpoint, prices: current.model === endpoint.model ? undefined : null });
}

function freeName(taken: { name: string }[], number = 1): string {
  const name = number === 1 ? "Judge" : `Judge ${number}`;
  return taken.some((endpoint) => endpoint.name === name) ? freeName(taken, number + 1) : name;
}

export async function testJudge(actor: Actor) {
  await requireFirstOwner(actor);
  return greet(await requireEndpoint());
}
