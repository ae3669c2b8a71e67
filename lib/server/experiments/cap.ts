import { max } from "d3-array";
import { type Cap, spentIn, type Tokens, type Usage } from "@/lib/llm/budget";
import { whyCapIsTooLow } from "@/lib/llm/cap-words";
import type { PinnedSeat } from "@/lib/llm/seat-choice";
import { ServiceError } from "../errors";

/** A cap counts every endpoint's tokens at its one pair of prices, so it holds only if no endpoint charges more. */
export function requireCapHolds({ maxCost, prices }: Cap, pinned: Record<string, PinnedSeat>): void {
  if (maxCost === undefined || !prices) return;
  const endpoints = Object.values(pinned);
  const dearer = endpoints.find(
    ({ prices: saved }) => saved && (saved.input > prices.input || saved.output > prices.output),
  );
  if (!dearer) return;
  const highest = (side: keyof Tokens) => max(endpoints, (endpoint) => endpoint.prices?.[side]);
  throw new ServiceError(
    "invalid",
    `“${dearer.name}” is saved with higher prices than these, so the cap in dollars could be passed. Give at least $${highest("input")} in and $${highest("output")} out, or cap the tokens instead.`,
  );
}

/** Refuses a new cap under which nothing more could be sent. */
export function requireRoom(cap: Cap, usage: Usage, needed: Tokens | null): void {
  // Unless a cap has stopped it, requests may be under way, and they hold far more than they will cost.
  const fault = needed ? whyCapIsTooLow(cap, spentIn(usage), needed) : whyCapIsTooLow(cap, usage.used);
  if (fault) throw new ServiceError("invalid", fault);
}
