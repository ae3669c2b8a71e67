import type { Ask } from "@/lib/experiment/exchanges";
import { seatsIn } from "@/lib/experiment/seating";
import type { Trial } from "@/lib/experiment/trial";
import { ModelClient } from "@/lib/llm/client";
import { FailureStreak } from "@/lib/llm/streak";
import { type ModelOptions, openSpending, requireEndpoint } from "../llm/options";
import { warn } from "../terminal/output";
import type { Seating } from "./seats";

/** A client for each address that the trials use, all under one cap. Only the default one has OPENAI_API_KEY. */
export function connect(trials: Trial[], { addresses }: Seating, options: ModelOptions) {
  const { spending, finish } = openSpending(options);
  const streak = new FailureStreak();
  const shared = { streak, underWay: new Set<Promise<unknown>>() };
  const clients = new Map<string | undefined, ModelClient>();
  for (const { endpointId, model } of trials.flatMap(seatsIn)) {
    const address = addresses.get(endpointId ?? "");
    const endpoint = address ? { ...address, model } : requireEndpoint(model);
    if (!clients.has(endpointId))
      clients.set(endpointId, new ModelClient(endpoint, spending.ledger, undefined, shared));
  }
  const hosts = new Set([...clients.values()].map(({ endpoint }) => new URL(endpoint.baseUrl).host));
  if (hosts.size > 0) warn(`Sending to ${[...hosts].join(" and ")}.`);
  const ask: Ask = (request, { endpointId }) => (clients.get(endpointId) as ModelClient).ask(request);
  return { ask, watch: (work: Promise<void>) => streak.watch(work), finish };
}
