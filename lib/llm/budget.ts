import { z } from "zod";
import { count, plural } from "@/lib/display";

export const tokensSchema = z.object({ input: z.number(), output: z.number() });

export type Tokens = z.infer<typeof tokensSchema>;

/** `prices` are for a million tokens. */
export const capSchema = z
  .strictObject({
    prices: z.strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() }).optional(),
    maxCost: z.number().positive().optional(),
    maxTokens: z.number().positive().optional(),
  })
  .refine(({ prices, maxCost }) => maxCost === undefined || prices, "A cap on cost needs both prices.");

export type Cap = z.infer<typeof capSchema>;

export const usageSchema = z.object({
  requests: z.number(),
  /** As the endpoint reported. */
  used: tokensSchema,
  /** The most that requests could cost which are under way, timed out or reported nothing. */
  held: tokensSchema,
});

export type Usage = z.infer<typeof usageSchema>;

export const NO_TOKENS: Tokens = { input: 0, output: 0 };
export const NO_USAGE: Usage = { requests: 0, used: NO_TOKENS, held: NO_TOKENS };

/** Changes one run's usage in a single step, and says whether it did. `change` returns nothing to refuse. */
export type Ledger = (change: (usage: Usage, cap: Cap) => Usage | undefined) => Promise<boolean>;

export function memoryLedger(cap: Cap): { ledger: Ledger; usage: () => Usage } {
  let usage = NO_USAGE;
  const ledger: Ledger = async (change) => {
    const next = change(usage, cap);
    usage = next ?? usage;
    return next !== undefined;
  };
  return { ledger, usage: () => usage };
}

export function addTokens(a: Tokens, b: Tokens, times = 1): Tokens {
  return { input: a.input + times * b.input, output: a.output + times * b.output };
}

export function costOf({ input, output }: Tokens, prices: Tokens = NO_TOKENS): number {
  return (input * prices.input + output * prices.output) / 1e6;
}

export function isWithin(total: Tokens, { prices, maxCost = Infinity, maxTokens = Infinity }: Cap): boolean {
  return total.input + total.output <= maxTokens && costOf(total, prices) <= maxCost;
}

/** A request that a cap had no room for. `needed` is what is `spent`, with the most that the request could add. */
export interface Shortfall {
  spent: Tokens;
  needed: Tokens;
  cap: Cap;
}

/** What counts against a cap. */
export function spentIn({ used, held }: Usage): Tokens {
  return addTokens(used, held);
}

export function addUsage(a: Usage, b: Usage): Usage {
  return { requests: a.requests + b.requests, used: addTokens(a.used, b.used), held: addTokens(a.held, b.held) };
}

/** Some endpoints do not count thinking against the longest reply allowed, so this can be more than that. */
export function meanOutput({ requests, used }: Usage): number {
  return Math.ceil(used.output / Math.max(1, requests));
}

/** Sets aside the most that a request could cost before it is sent, so that no number of them at once can pass the cap. */
export async function hold(ledger: Ledger, most: Tokens): Promise<Shortfall | undefined> {
  let shortfall: Shortfall | undefined;
  await ledger((usage, cap) => {
    const held = addTokens(usage.held, most);
    const overrun = Math.max(1, meanOutput(usage) / Math.max(1, most.output));
    const needed = addTokens(usage.used, { ...held, output: held.output * overrun });
    shortfall = isWithin(needed, cap) ? undefined : { spent: spentIn(usage), needed, cap };
    return shortfall ? undefined : { ...usage, held };
  });
  return shortfall;
}

/** With no `used`, the request may have cost anything up to its hold, which therefore stays. */
export async function settle(ledger: Ledger, most: Tokens, used?: Tokens): Promise<void> {
  await ledger((usage) => ({
    requests: usage.requests + Number(used !== NO_TOKENS),
    used: addTokens(usage.used, used ?? NO_TOKENS),
    held: used ? addTokens(usage.held, most, -1) : usage.held,
  }));
}

/** Every token takes at least a byte. */
export function mostTokens(content: unknown): number {
  return new TextEncoder().encode(JSON.stringify(content)).length;
}

export function likelyTokens(content: unknown): number {
  return Math.ceil(mostTokens(content) / 4);
}

export function describeCost(dollars: number): string {
  return dollars > 0 && dollars < 0.01 ? "under $0.01" : `$${dollars.toFixed(2)}`;
}

export function describeSpend(requests: number, tokens: Tokens, prices?: Tokens): string {
  const money = prices ? `, ${describeCost(costOf(tokens, prices))}` : "";
  return `${plural(requests, "request")}, ${count(Math.round(tokens.input))} tokens in and ${count(Math.round(tokens.output))} out${money}`;
}

export function describeUsage({ requests, used, held }: Usage, prices?: Tokens): string {
  const unknown = held.input + held.output;
  return (
    describeSpend(requests, used, prices) + (unknown > 0 ? `, and up to ${count(unknown)} tokens not reported` : "")
  );
}

/** Why a run stopped, if it can never go on. */
export const CANCELLED = "Cancelled.";
