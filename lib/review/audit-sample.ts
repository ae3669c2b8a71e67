import { groups } from "d3-array";
import type { Stratum } from "./audit-plan";

/** One reading of an audit. */
export interface Dealt {
  conversationId: string;
  stratum: number;
  /** Its place in the audit's random order. */
  position: number;
  /** The reviewer who got it first. */
  dealtTo: string | null;
  /** Whether a reviewer had seen it before the draw, so that chance alone did not decide who got it. */
  seenBefore: boolean;
  submitted: boolean;
}

/**
 * The conversations that are still a random sample, with the stratum of each: those read before the first gap in a
 * random order. Whatever follows a gap is left out, since the gap may be a hard conversation that was skipped.
 * A reviewer's share of a stratum is a random order of its own, unless earlier reviews steered the dealing.
 */
export function countedSample(readings: Dealt[]): Map<string, number> {
  const read = new Set(readings.filter(({ submitted }) => submitted).map(({ conversationId }) => conversationId));
  const inOrder = readings.toSorted((a, b) => a.position - b.position);
  const queues = groups(inOrder, ({ stratum }) => stratum).flatMap(([, members]) => {
    const wasSteered = members.some(({ seenBefore }) => seenBefore);
    return wasSteered ? [members] : groups(members, ({ dealtTo }) => dealtTo).map(([, share]) => share);
  });
  const counted = new Map<string, number>();
  for (const queue of queues) {
    for (const { conversationId, stratum } of queue) {
      if (!read.has(conversationId)) break;
      counted.set(conversationId, stratum);
    }
  }
  return counted;
}

/** A group has a rate only once each of its strata has a conversation that counts. */
export function groupsWithoutRate(strata: (Stratum & { counted: number })[]): string[] {
  const empty = strata.filter(({ population, counted }) => population > 0 && counted === 0);
  return [...new Set(empty.map(({ group }) => group))];
}
