import { mean, sum } from "d3-array";
import jStat from "jstat";
import { resample } from "./bootstrap";
import { type Uncertain, wilsonShare, Z95 } from "./intervals";

/** With fewer, resampling them says almost nothing. */
export const FEWEST_CLUSTERS = 5;
const RESAMPLES = 400;
/** With more, resampling is slow, and only comes near to what the linearised formula gives at once. */
const MOST_RESAMPLED = 2000;
/** The correlation within a cluster. */
const ASSUMED_LIKENESS = 0.2;

/** A count within a cluster, such as the conversations of one scenario. With no cluster it stands alone. */
export interface Counted {
  cluster?: string;
  hits: number;
  total: number;
  /** How many separate clusters are just like this one, if not one. All counts of a cluster give the same number. */
  copies?: number;
}

type Tally = Omit<Counted, "cluster">;

export interface Share extends Omit<Tally, "copies"> {
  share: Uncertain;
  /** What one observation is worth, from 0 to 1. */
  efficiency: number;
}

const copiesOf = (tally: Tally | undefined) => tally?.copies ?? 1;

/** `timesOf` says how often each part counts. */
function add(parts: (Tally | undefined)[], timesOf = (_: Tally) => 1): Tally {
  const all = { hits: 0, total: 0 };
  for (const part of parts) {
    if (!part) continue;
    all.hits += part.hits * timesOf(part);
    all.total += part.total * timesOf(part);
  }
  return all;
}

/** Each item as many times as it has copies, for resampling. */
function spelledOut<Item>(items: Item[], timesOf: (item: Item) => number): Item[] {
  return items.flatMap((item) => Array<Item>(timesOf(item)).fill(item));
}

/** By the name of each cluster, or by a symbol for one that stands alone. */
function byCluster(counts: Counted[]): Map<string | symbol, Tally> {
  const tallies = new Map<string | symbol, Tally>();
  for (const count of counts) {
    const key = count.cluster ?? Symbol();
    const earlier = tallies.get(key);
    tallies.set(key, earlier ? { ...add([earlier, count]), copies: count.copies } : count);
  }
  return tallies;
}

const hasClusters = (counts: Counted[]) => counts.some(({ cluster }) => cluster !== undefined);

/** How far one cluster pulls the share of the whole. */
function pull(part: Tally | undefined, whole: Tally): number {
  return part ? (part.hits - (part.total * whole.hits) / whole.total) / whole.total : 0;
}

function ratio(parts: (Tally | undefined)[]): number | null {
  const { hits, total } = add(parts);
  return total > 0 ? hits / total : null;
}

/**
 * A share with a Wilson interval. Where clusters repeat, its n is the effective size that resampling them shows (after
 * Korn and Graubard), so that it widens as it should and still has width when nothing was found.
 */
export function clusteredShare(counts: Counted[]): Share {
  const { hits, total } = add(counts, copiesOf);
  const value = hits / total;
  const clusters = hasClusters(counts) ? [...byCluster(counts).values()] : counts;
  const count = sum(clusters, copiesOf);
  const size = count < total && count >= FEWEST_CLUSTERS ? effectiveSize(clusters, value, total) : total;
  return { hits, total, share: wilsonShare(value, size), efficiency: size / total };
}

/** With few hits or few misses, resampling cannot show how alike repeats are, so an assumption counts as one more. */
function effectiveSize(clusters: Tally[], value: number, total: number): number {
  const count = sum(clusters, copiesOf);
  const rarer = total * Math.min(value, 1 - value);
  const spread =
    count > MOST_RESAMPLED
      ? sum(clusters, (cluster) => copiesOf(cluster) * pull(cluster, { hits: value * total, total }) ** 2)
      : (mean(resample(spelledOut(clusters, copiesOf), ratio, RESAMPLES), (each) => (each - value) ** 2) ?? 0);
  const variance = spread * (count / (count - 1));
  const seen = rarer > 0 ? Math.max(1, (variance * total) / (value * (1 - value))) : 0;
  return (total * discountForFew(count) * (rarer + 1)) / (rarer * seen + assumedInflation(total / count));
}

const assumedInflation = (perCluster: number) => 1 + (perCluster - 1) * ASSUMED_LIKENESS;
const discountForFew = (clusters: number) => (Z95 / jStat.studentt.inv(0.975, Math.max(1, clusters - 1))) ** 2;

/** How many unrelated observations some clusters will be worth to `clusteredShare`, if they are as alike as it assumes. */
export function plannedSize(clusters: number, perCluster: number): number {
  if (perCluster === 1) return clusters;
  return Math.max(1, Math.floor((clusters * perCluster * discountForFew(clusters)) / assumedInflation(perCluster)));
}

/** How two shares move together when the clusters that they have in common are resampled. */
export function pairedCorrelation(first: Counted[], second: Counted[]): number {
  if (!hasClusters(first)) return 0;
  const [a, b] = [byCluster(first), byCluster(second)];
  const shared = sum(a, ([key, tally]) => (b.has(key) ? copiesOf(tally) : 0));
  if (shared < FEWEST_CLUSTERS) return 0;

  const pairs = [...new Set([...a.keys(), ...b.keys()])].map((key): Pair => [a.get(key), b.get(key)]);
  const moves = movesOf(pairs, add(first, copiesOf), add(second, copiesOf));
  const moment = (product: (move: Move) => number) => sum(moves, (move) => product(move) * move.times);
  const correlation = moment(({ x, y }) => x * y) / Math.sqrt(moment(({ x }) => x * x) * moment(({ y }) => y * y)) || 0;
  // Shrunk, since a few clusters that happen to agree would otherwise give an interval of no width.
  return correlation > 0 ? correlation * (1 - 4 / shared) : correlation;
}

type Pair = [Tally | undefined, Tally | undefined];
type Move = { x: number; y: number; times: number };

function movesOf(pairs: Pair[], first: Tally, second: Tally): Move[] {
  const timesOf = ([a, b]: Pair) => copiesOf(a ?? b);
  if (sum(pairs, timesOf) > MOST_RESAMPLED)
    return pairs.map((pair) => ({ x: pull(pair[0], first), y: pull(pair[1], second), times: timesOf(pair) }));
  const centres = [ratio([first]) ?? 0, ratio([second]) ?? 0] as const;
  return resample(
    spelledOut(pairs, timesOf),
    (sample) => {
      const [x, y] = [ratio(sample.map((pair) => pair[0])), ratio(sample.map((pair) => pair[1]))];
      return x === null || y === null ? null : { x: x - centres[0], y: y - centres[1], times: 1 };
    },
    RESAMPLES,
  );
}
