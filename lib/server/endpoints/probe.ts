import { errorMessage } from "@/lib/error-message";
import { memoryLedger } from "@/lib/llm/budget";
import { ModelClient } from "@/lib/llm/client";
import type { Endpoint } from "@/lib/llm/endpoint";
import { offeredModels } from "@/lib/llm/models";
import type { Actor } from "../access/actor";
import { requireFirstOwner } from "./first-owner";
import { findEndpoint } from "./list";
import { withKey } from "./seats";

export async function testEndpoint(actor: Actor, id: string) {
  await requireFirstOwner(actor);
  const endpoint = await findEndpoint(actor, id);
  return greet(await withKey(endpoint), endpoint.ownAgent ? endpoint.name : endpoint.model);
}

/** Sends a greeting, and no transcript. Someone is waiting, so it does not outlast a rate limit. */
export function greet(endpoint: Endpoint, who = endpoint.model): Promise<{ works: boolean; message: string }> {
  const client = new ModelClient(endpoint, memoryLedger({}).ledger, undefined, { mostRetries: 2 });
  return client.ask({ messages: [{ role: "user", content: "Reply with the word OK." }] }).then(
    () => ({ works: true, message: `${who} answered.` }),
    (error) => ({ works: false, message: errorMessage(error) }),
  );
}

export async function listModels(actor: Actor, id: string): Promise<{ models: string[] }> {
  const endpoint = await findEndpoint(actor, id);
  return { models: endpoint.ownAgent ? [] : await offeredModels(await withKey(endpoint)) };
}
