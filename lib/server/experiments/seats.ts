import { group } from "d3-array";
import type { Seat } from "@/lib/experiment/seat";
import { seatsIn } from "@/lib/experiment/seating";
import type { Trial } from "@/lib/experiment/trial";
import type { PinnedSeat, SeatChoice } from "@/lib/llm/seat-choice";
import type { Actor } from "../access/actor";
import { pinSeat } from "../endpoints/seats";
import { ServiceError } from "../errors";

/** An editor's choice, as a trial holds it. */
export async function seatFor(actor: Actor, choice?: SeatChoice): Promise<Seat> {
  const { endpoint, model, ownAgent } = await pinSeat(actor, choice);
  return { endpointId: endpoint, model, ...(ownAgent && { own: true }) };
}

export function endpointKey({ endpointId = "" }: Seat): string {
  return endpointId;
}

/** Every endpoint that the trials name, so that a later change of address or of the default cannot redirect them. */
export async function pinEndpoints(actor: Actor, trials: Trial[]): Promise<Record<string, PinnedSeat>> {
  const pinned: [string, PinnedSeat][] = [];
  for (const [key, seats] of group(trials.flatMap(seatsIn), endpointKey)) {
    const { prices, ...endpoint } = await pinSeat(actor, { endpoint: seats[0]?.endpointId });
    if (endpoint.ownAgent && seats.some(({ own }) => !own))
      throw new ServiceError("invalid", `“${endpoint.name}” is your own agent, and cannot be asked as a model.`);
    pinned.push([key, seats.some(({ model }) => model === endpoint.model) ? { ...endpoint, prices } : endpoint]);
  }
  return Object.fromEntries(pinned);
}
