import { greatest, rollup, shuffler, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { z } from "zod";

export const DEFAULT_DOUBLE_SHARE = 0.2;
export const MOST_AUDITED = 2000;
const SECONDS_A_TURN = 12;
const SECONDS_A_CONVERSATION = 30;

export const stratumSchema = z.object({
  group: z.string(),
  flagged: z.boolean(),
  population: z.number(),
  drawn: z.number(),
});

export type Stratum = z.infer<typeof stratumSchema>;
export type Population = Omit<Stratum, "drawn">;

/** Two a stratum, or all of a smaller one: with fewer, a stratum says nothing. */
export function smallestAudit(populations: Population[]): number {
  return sum(populations, ({ population }) => Math.min(2, population));
}

/**
 * Shares `size` equally among groups, and within one by the square root of each stratum's size. That reads more of the
 * few flagged conversations than chance would, and still enough of the many unflagged ones, where misses hide.
 */
export function allocate(populations: Population[], size: number): Stratum[] {
  const totals = rollup(
    populations,
    (parts) => sum(parts, ({ population }) => Math.sqrt(population)),
    ({ group }) => group,
  );
  const strata = populations.map((part) => ({ ...part, drawn: Math.min(2, part.population) }));
  const claim = ({ group, population, drawn }: Stratum) =>
    Math.sqrt(population) / (totals.get(group) ?? 1) / (drawn + 0.5);
  for (let left = size - smallestAudit(populations); left > 0; left--) {
    const next = greatest(
      strata.filter(({ drawn, population }) => drawn < population),
      claim,
    );
    if (!next) break;
    next.drawn++;
  }
  return strata;
}

export function auditHours(readings: number, meanTurns: number): number {
  return (readings * (SECONDS_A_CONVERSATION + SECONDS_A_TURN * meanTurns)) / 3600;
}

export interface Drawn {
  conversationId: string;
  stratum: number;
  /** Those who have reviewed it before, and so cannot be blind to it. */
  seenBy: string[];
}

/**
 * Deals the sample to reviewers, and returns the readings in a random order. A conversation that all of them have
 * seen is read all the same, marked as not blind, since replacing it would bias the sample towards what triage skipped.
 */
export function assign(drawn: Drawn[], options: { reviewers: string[]; doubleShare: number; seed: number }) {
  const shuffle = shuffler(randomLcg(options.seed));
  const waiting = shuffle([...options.reviewers]);
  const share = waiting.length > 1 ? options.doubleShare : 0;
  // Dealing in turn, stratum after stratum, gives each reviewer an even part of every one.
  const deal = (excluded: string[]) => {
    const next = waiting.find((reviewer) => !excluded.includes(reviewer));
    if (next) waiting.push(...waiting.splice(waiting.indexOf(next), 1));
    return next ?? null;
  };
  // Dealt in turn too, the same two would always read together, and agreement would be known for one pair alone.
  const unused: string[] = [];
  const drawSecond = (excluded: string[]) => {
    const isFree = (reviewer: string) => !excluded.includes(reviewer);
    if (!unused.some(isFree))
      unused.push(...shuffle(options.reviewers.filter((reviewer) => !unused.includes(reviewer))));
    const place = unused.findIndex(isFree);
    return place === -1 ? null : unused.splice(place, 1)[0];
  };
  const inStrata = shuffle([...drawn]).sort((a, b) => a.stratum - b.stratum);
  const readings = inStrata.flatMap(({ conversationId, stratum, seenBy }, place) => {
    const seenBefore = options.reviewers.some((reviewer) => seenBy.includes(reviewer));
    const notBlind = options.reviewers.every((reviewer) => seenBy.includes(reviewer));
    const first = deal(notBlind ? [] : seenBy);
    const twice = Math.round((place + 1) * share) > Math.round(place * share);
    const second = first && twice ? drawSecond([...seenBy, first]) : null;
    return [first, ...(second ? [second] : [])].map((userId) => ({
      conversationId,
      stratum,
      userId,
      seenBefore,
      notBlind,
    }));
  });
  return shuffle(readings).map((reading, position) => ({ ...reading, position }));
}
