import type { z } from "zod";
import type { endpointSchema } from "@/lib/api/routes/judge";
import { errorMessage } from "@/lib/error-message";
import { memoryLedger } from "@/lib/llm/budget";
import { ModelClient } from "@/lib/llm/client";
import type { Endpoint } from "@/lib/llm/endpoint";
import { environmentEndpoint } from "@/lib/llm/endpoint";
import { RunStopped } from "@/lib/llm/faults";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { parseStored, storedEndpointSchema } from "../db/stored";
import { ServiceError } from "../errors";

export const JUDGE_SETTING = "judge";
export const RUBRIC_CHANGED = "An upgrade has changed the judge's rubric. Start a new run.";

/** As it is stored. It holds the key, and must not leave the server. */
export async function readEndpointSetting(): Promise<string | undefined> {
  return (await db().setting.findUnique({ where: { key: JUDGE_SETTING } }))?.value;
}

/** The environment comes first. The result holds the key too. */
function endpointIn(setting: string | undefined): Endpoint | undefined {
  return (
    environmentEndpoint() ??
    (setting ? parseStored("The judge's setting", storedEndpointSchema, JSON.parse(setting)) : undefined)
  );
}

function requireEndpointIn(setting: string | undefined): Endpoint {
  const endpoint = endpointIn(setting);
  if (!endpoint)
    throw new ServiceError("conflict", "No judge is set up. The server's first owner can do that in the settings.");
  return endpoint;
}

/** The key is sent only to the address that it was saved with. */
export function endpointOfRun({ baseUrl, model }: Omit<Endpoint, "apiKey">, setting: string | undefined): Endpoint {
  let endpoint: Endpoint;
  try {
    endpoint = requireEndpointIn(setting);
  } catch (error) {
    throw new RunStopped(errorMessage(error));
  }
  if (endpoint.baseUrl !== baseUrl)
    throw new RunStopped("The judge's address has changed since this run began. Start a new run.");
  return { ...endpoint, model };
}

async function findEndpoint(): Promise<Endpoint | undefined> {
  return endpointIn(await readEndpointSetting());
}

export async function requireEndpoint(): Promise<Endpoint> {
  return requireEndpointIn(await readEndpointSetting());
}

export type JudgeSettings = Awaited<ReturnType<typeof getJudgeSettings>>;

export async function getJudgeSettings(actor: Actor) {
  const endpoint = await findEndpoint();
  return {
    endpoint: endpoint ? { baseUrl: endpoint.baseUrl, model: endpoint.model, hasKey: Boolean(endpoint.apiKey) } : null,
    fromEnvironment: environmentEndpoint() !== undefined,
    canChange: await isFirstOwner(actor),
  };
}

/** With null, it forgets the endpoint and its key. */
export async function saveEndpoint(actor: Actor, endpoint: z.infer<typeof endpointSchema> | null): Promise<void> {
  await requireFirstOwner(actor);
  if (environmentEndpoint())
    throw new ServiceError(
      "conflict",
      "The judge is set by TURNWISE_MODEL in the server's environment. Change it there.",
    );
  const where = { key: JUDGE_SETTING };
  if (!endpoint) return void (await db().setting.deleteMany({ where }));
  const before = await findEndpoint();
  const apiKey = endpoint.apiKey || (before?.baseUrl === endpoint.baseUrl ? before.apiKey : undefined);
  const value = JSON.stringify({ ...endpoint, apiKey });
  await db().setting.upsert({ where, create: { ...where, value }, update: { value } });
}

/** Sends a greeting, and no transcript. Someone is waiting, so it does not outlast a rate limit. */
export async function testEndpoint(actor: Actor): Promise<{ works: boolean; message: string }> {
  await requireFirstOwner(actor);
  const client = new ModelClient(await requireEndpoint(), memoryLedger({}).ledger, undefined, { mostRetries: 2 });
  return client.ask({ messages: [{ role: "user", content: "Reply with the word OK." }] }).then(
    () => ({ works: true, message: `${client.endpoint.model} answered.` }),
    (error) => ({ works: false, message: errorMessage(error) }),
  );
}

/** The endpoint is the whole server's, and the server calls whatever address it names. */
async function isFirstOwner({ userId }: Actor): Promise<boolean> {
  const first = await db().member.findFirst({
    where: { role: "owner" },
    orderBy: [{ workspace: { createdAt: "asc" } }, { createdAt: "asc" }],
  });
  return first !== null && first.userId === userId;
}

async function requireFirstOwner(actor: Actor): Promise<void> {
  if (!(await isFirstOwner(actor))) throw new ServiceError("forbidden", "This needs the server's first owner.");
}
