import { type Endpoint, environmentEndpoint } from "@/lib/llm/endpoint";
import { RunStopped } from "@/lib/llm/faults";
import type { PinnedSeat, SeatChoice } from "@/lib/llm/seat-choice";
import { type Actor, systemActor } from "../access/actor";
import { isServiceError, ServiceError } from "../errors";
import { hashSecret } from "../ids";
import { readKey } from "./keys";
import { type ListedEndpoint, listEndpoints } from "./list";

const fingerprintOf = ({ baseUrl }: ListedEndpoint) => hashSecret(baseUrl).slice(0, 16);

/** Checks an editor's choice and fills in its defaults. A job stores the result, and calls `openSeat` with it. */
export async function pinSeat(actor: Actor, choice: SeatChoice = {}): Promise<PinnedSeat> {
  const endpoint = chosenEndpoint(await listEndpoints(actor), choice.endpoint);
  const { id, name, ownAgent } = endpoint;
  const model = choice.model ?? endpoint.model;
  if (ownAgent && model !== endpoint.model)
    throw new ServiceError("invalid", `“${name}” is your own agent, which has its own model. Leave the model out.`);
  const prices = model === endpoint.model ? endpoint.prices : null;
  return { endpoint: id, name, model, ownAgent, fingerprint: fingerprintOf(endpoint), ...(prices && { prices }) };
}

function chosenEndpoint(all: ListedEndpoint[], wanted: string | undefined): ListedEndpoint {
  const found =
    wanted === undefined
      ? all.find(({ isDefault }) => isDefault)
      : (all.find(({ id }) => id === wanted) ?? all.find(({ name }) => name === wanted));
  if (found) return found;
  if (wanted === undefined || all.length === 0)
    throw new ServiceError("conflict", "No model is set up. The server's first owner can add an endpoint in Settings.");
  const names = all.map(({ name }) => `“${name}”`).join(", ");
  throw new ServiceError("invalid", `There is no endpoint “${wanted}”. Use one of ${names}.`);
}

/**
 * Throws `RunStopped` if the endpoint has been removed or now means something else, so a job calls it again as it goes.
 * A new name, key or default model stops nothing. The result holds the key, and must not leave the server.
 */
export async function openSeat(workspaceId: string, seat: PinnedSeat): Promise<Endpoint> {
  const endpoint = (await listEndpoints(systemActor(workspaceId))).find(({ id }) => id === seat.endpoint);
  if (!endpoint) throw new RunStopped(`The endpoint “${seat.name}” has been removed. Start again with another.`);
  if (fingerprintOf(endpoint) !== seat.fingerprint)
    throw new RunStopped(
      `The address of the endpoint “${endpoint.name}” has changed since this began. Change it back to resume, or start again.`,
    );
  try {
    return { ...(await withKey(endpoint)), model: seat.model };
  } catch (error) {
    throw isServiceError(error) ? new RunStopped(error.message) : error;
  }
}

/** The result must not leave the server. */
export async function withKey(endpoint: ListedEndpoint): Promise<Endpoint> {
  const apiKey = endpoint.fromEnvironment ? environmentEndpoint()?.apiKey : await readKey(endpoint);
  return { baseUrl: endpoint.baseUrl, model: endpoint.model, apiKey };
}
