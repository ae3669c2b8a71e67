import { max, range, sum } from "d3-array";
import { hasEnough, isThin } from "./drift";
import { type Estimate, wilsonShare } from "./intervals";
import { onsetCurve } from "./survival";

const MOST_POINTS = 24;
/** Neighbouring turns are pooled until a point has this many messages, or as many as the first turn has. */
const ENOUGH_MESSAGES = 20;

/** A count for each own turn. An agent's first message is its own turn 1, whatever came before it. */
export type Tally = Record<number, number>;

/** What one line of the drift chart is drawn from. It may stand for several agents of one conversation. */
export interface OwnTurnCounts {
  /** Agents, by their last message. */
  agentEnds: Tally;
  /** Conversations, by the last message of whichever agent speaks most. */
  conversationEnds: Tally;
  unscored: Tally;
  flags: Tally;
  /** Conversations, by their first flag. */
  firstFlags: Tally;
  /** The `conversationEnds` of those with no flag. */
  cleanEnds: Tally;
}

export interface OwnTurnPoint extends Estimate {
  from: number;
  to: number;
  /** Its place on the axis. */
  at: number;
  /** `flagged` of `total`: messages for a share at each turn, and conversations for a share by each turn. */
  flagged: number;
  total: number;
  /** How many conversations it rests on. */
  conversations: number;
  thin: boolean;
}

/** For each own turn from 1, at the index before it, how many of those that end at `ends` reach it. */
export function reaching(ends: Tally): number[] {
  let left = sum(Object.values(ends));
  return range(max(Object.keys(ends), Number) ?? 0).map((index) => {
    left -= ends[index] ?? 0;
    return left;
  });
}

/** The share of classified messages that are flagged at each own turn, with thin stretches pooled. */
export function shareAtTurns(counts: OwnTurnCounts): OwnTurnPoint[] {
  const running = reaching(counts.conversationEnds);
  const turns = reaching(counts.agentEnds)
    .map((agents, index) => ({
      turn: index + 1,
      total: agents - (counts.unscored[index + 1] ?? 0),
      flagged: counts.flags[index + 1] ?? 0,
      running: running[index] ?? 0,
    }))
    .filter(({ total }) => total > 0);
  const [first] = turns;
  if (!first) return [];
  const body = turns.filter((each) => hasEnough(each.running, first.running));
  const width = Math.ceil(body.length / MOST_POINTS);
  const isFull = (pool: typeof turns) => sum(pool, ({ total }) => total) >= Math.min(ENOUGH_MESSAGES, first.total);

  const pools: (typeof turns)[] = [];
  let open: typeof turns = [];
  for (const each of body) {
    open.push(each);
    if (open.length < width || !isFull(open)) continue;
    pools.push(open);
    open = [];
  }
  // All that is left makes one point, so that a few long conversations neither leap about nor stretch the axis.
  const rest = open.concat(turns.slice(body.length));
  pools.push(isFull(rest) ? rest : (pools.pop() ?? []).concat(rest));

  const furthest = (body.at(-1)?.turn ?? 0) + width;
  return pools.map((pool) => {
    const [start = first] = pool;
    const [flagged, total] = [sum(pool, (each) => each.flagged), sum(pool, (each) => each.total)];
    // The messages of one conversation are not independent, so the interval counts each conversation once.
    const conversations = Math.min(start.running, total);
    return {
      from: start.turn,
      to: pool.at(-1)?.turn ?? start.turn,
      at: Math.min(furthest, sum(pool, (each) => each.turn * each.total) / total),
      flagged,
      total,
      conversations,
      thin: isThin(conversations, first.running),
      ...wilsonShare(flagged / total, conversations)(),
    };
  });
}

/** The share of conversations flagged by each own turn. It stops where few are left that could still be flagged. */
export function shareByTurns({ firstFlags, cleanEnds }: OwnTurnCounts): OwnTurnPoint[] {
  const onsets = (tally: Tally, flagged: boolean) =>
    Object.entries(tally).map(([turn, count]) => ({ turn: Number(turn), flagged, count }));
  const all = onsetCurve([...onsets(firstFlags, true), ...onsets(cleanEnds, false)]);
  const total = all[0]?.atRisk ?? 0;
  const steps = all.filter(({ atRisk }) => hasEnough(atRisk, total));
  const width = Math.ceil(steps.length / MOST_POINTS);
  let flagged = 0;
  return steps.flatMap(({ turn, atRisk, share }) => {
    flagged += firstFlags[turn] ?? 0;
    if (turn > 1 && turn % width !== 0 && turn < steps.length) return [];
    const thin = isThin(atRisk, total);
    return { from: 1, to: turn, at: turn, flagged, total, conversations: atRisk, thin, ...share() };
  });
}
