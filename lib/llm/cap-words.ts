import { plural } from "@/lib/display";
import { addTokens, type Cap, costOf, type Shortfall, type Tokens } from "./budget";

const describeTokens = (tokens: number) => plural(Math.ceil(tokens), "token");

/** To three digits, since whole cents could make what passes a small cap seem to fit it. Never rounded down. */
export function describeDollars(dollars: number): string {
  const digits = dollars > 0 ? Math.min(20, Math.max(2, 2 - Math.floor(Math.log10(dollars)))) : 2;
  const roundedUp = Math.ceil(Number((dollars * 10 ** digits).toPrecision(12))) / 10 ** digits;
  return `$${roundedUp.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: digits })}`;
}

/** The limits that a cap sets, each with its own unit. */
function limitsOf({ prices, maxCost, maxTokens }: Cap) {
  return [
    { most: maxCost, measure: (tokens: Tokens) => costOf(tokens, prices), describe: describeDollars },
    { most: maxTokens, measure: ({ input, output }: Tokens) => input + output, describe: describeTokens },
  ].flatMap(({ most, ...unit }) => (most === undefined ? [] : { most, ...unit }));
}

export function describeLimits(cap: Cap): string[] {
  return limitsOf(cap).map(({ most, describe }) => describe(most));
}

export function describeShortfall({ spent, needed, cap }: Shortfall): string {
  const passed = limitsOf(cap).find(({ most, measure }) => measure(needed) > most);
  if (!passed) return "The cap was reached.";
  const { most, measure, describe } = passed;
  const soFar = `it has spent ${describe(measure(spent))} of ${describe(most)}`;
  return measure(spent) >= most
    ? `The cap was reached: ${soFar}.`
    : `It stopped before the cap was reached: ${soFar}, and the next request could take up to ${describe(measure(addTokens(needed, spent, -1)))}.`;
}

/** Why work would stop at once under a new cap, if it would. `needed` is known only once a cap has stopped it. */
export function whyCapIsTooLow(cap: Cap, spent: Tokens, needed?: Tokens): string | undefined {
  const faults = limitsOf(cap).flatMap(({ most, measure, describe }) => {
    const isSpent = measure(spent) >= most;
    if (!isSpent && (!needed || measure(needed) <= most)) return [];
    const cause = isSpent ? "is used up already" : "leaves too little for the next request";
    const least = needed
      ? `Give at least ${describe(measure(needed))}, which allows for one more request`
      : "Give more than that";
    return `A cap of ${describe(most)} ${cause}, with ${describe(measure(spent))} spent. ${least}, or leave it empty.`;
  });
  return faults.join(" ") || undefined;
}
