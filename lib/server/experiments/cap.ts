import { max } from "d3-array";
import type { Cap, Tokens } from "@/lib/llm/budget";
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
