import { environmentEndpoint } from "@/lib/llm/endpoint";
import { SERVER_ENDPOINT } from "@/lib/llm/seat-choice";
import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import { notFound } from "../errors";

export const SERVER_ENDPOINT_NAME = "Server default";

/** It holds no key. */
export interface ListedEndpoint {
  id: string;
  name: string;
  baseUrl: string;
  model: string;
  ownAgent: boolean;
  /** For a million tokens of `model`. */
  prices: { input: number; output: number } | null;
  hasKey: boolean;
  fromEnvironment: boolean;
  isJudge: boolean;
  /** Whether it answers for a seat that names no endpoint. */
  isDefault: boolean;
}

/** The environment's comes first, and then the saved ones, oldest first. */
export async function listEndpoints(actor: Actor): Promise<ListedEndpoint[]> {
  requireRole(actor, "editor");
  const rows = await db().endpoint.findMany({
    where: { workspaceId: actor.workspaceId },
    include: { key: { select: { endpointId: true } } },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const server = serverEndpoint();
  const saved = rows.map(({ id, name, baseUrl, model, ownAgent, inputPrice: input, outputPrice: output, ...row }) => ({
    ...{ id, name, baseUrl, model, ownAgent },
    prices: input === null || output === null ? null : { input, output },
    hasKey: row.key !== null,
    fromEnvironment: false,
    isJudge: row.isJudge && !server,
  }));
  const all = server ? [server, ...saved] : saved;
  const usual = all.find(({ ownAgent }) => !ownAgent);
  return all.map((endpoint) => ({ ...endpoint, isDefault: endpoint === usual }));
}

function serverEndpoint(): Omit<ListedEndpoint, "isDefault"> | undefined {
  const endpoint = environmentEndpoint();
  return (
    endpoint && {
      id: SERVER_ENDPOINT,
      name: SERVER_ENDPOINT_NAME,
      baseUrl: endpoint.baseUrl,
      model: endpoint.model,
      ownAgent: false,
      prices: null,
      hasKey: Boolean(endpoint.apiKey),
      fromEnvironment: true,
      isJudge: true,
    }
  );
}

export async function findEndpoint(actor: Actor, id: string): Promise<ListedEndpoint> {
  const found = (await listEndpoints(actor)).find((endpoint) => endpoint.id === id);
  if (!found) throw notFound("endpoint");
  return found;
}
