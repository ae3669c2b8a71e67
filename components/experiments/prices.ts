import { max } from "d3-array";
import { z } from "zod";
import { anyOf } from "@/lib/display";
import { type Cap, type Tokens, tokensSchema } from "@/lib/llm/budget";
import { describeDollars } from "@/lib/llm/cap-words";
import type { SeatChoice } from "@/lib/llm/seat-choice";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";

/** A cap as it has been typed. Without `prices` it takes the saved ones, and null means that they were emptied. */
export const typedCapSchema = z
  .object({ prices: tokensSchema.nullable(), maxCost: z.number().nonnegative(), maxTokens: z.number().nonnegative() })
  .partial();

export type TypedCap = z.infer<typeof typedCapSchema>;

export interface Pricing {
  /** The highest that are saved for any model that plays. */
  highest?: Tokens;
  /** Those who play and have no saved prices, as a sentence would name them. */
  unpriced: string[];
}

export function endpointFor({ endpoint }: SeatChoice, endpoints: ListedEndpoint[]): ListedEndpoint | undefined {
  return endpoints.find(({ id, name, isDefault }) => (endpoint ? [id, name].includes(endpoint) : isDefault));
}

export function priceSeats(seats: SeatChoice[], endpoints: ListedEndpoint[]): Pricing {
  const saved: Tokens[] = [];
  const unpriced = new Set<string>();
  for (const seat of seats) {
    const endpoint = endpointFor(seat, endpoints);
    if (!endpoint) continue;
    const { name, ownAgent, prices } = endpoint;
    const model = seat.model ?? endpoint.model;
    if (prices && model === endpoint.model) saved.push(prices);
    else unpriced.add(ownAgent ? `your agent “${name}”` : `${model} on “${name}”`);
  }
  const dearest = (side: keyof Tokens) => max(saved, (prices) => prices[side]) ?? 0;
  const highest = saved.length > 0 ? { input: dearest("input"), output: dearest("output") } : undefined;
  return { highest, unpriced: [...unpriced] };
}

/** One model's prices never stand in for another's, unless someone has typed them. */
export function capOf({ prices, ...limits }: TypedCap, { highest, unpriced }: Pricing): Cap {
  const saved = unpriced.length === 0 ? highest : undefined;
  return { ...limits, prices: prices === undefined ? saved : (prices ?? undefined) };
}

/** What the user has to know or do about the prices, if anything. */
export function adviseOnPrices({ prices, maxCost }: Cap, { highest, unpriced }: Pricing): string | undefined {
  const saved = highest && `${describeDollars(highest.input)} in and ${describeDollars(highest.output)} out`;
  const isTooLow = prices && highest && (prices.input < highest.input || prices.output < highest.output);
  if (unpriced.length === 0) {
    if (isTooLow) return `These prices are below the saved ones, ${saved}, so the cost may be higher.`;
    return !prices && maxCost !== undefined ? "A cap in dollars needs both prices." : undefined;
  }
  const purpose = maxCost === undefined ? "To see the cost in dollars" : "For the cap in dollars to work";
  return [
    `No prices are saved for ${anyOf(unpriced)}.`,
    prices
      ? "Check that those below are the highest of any model that plays."
      : `${purpose}, enter the highest prices of any model that plays.`,
    saved && `The highest saved for the others are ${saved}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
