import { LRUCache } from "lru-cache";
import { count } from "@/lib/display";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { liveLimits } from "./limits";

/** A sender that has been quiet may send this many seconds' worth at once. */
const BURST_SECONDS = 5;
const RECOUNT_MS = 2000;
/** Counting a long backlog is slow, and far from the limit a stale count does no harm. */
const RECOUNT_FAR_MS = 30_000;
const FAR_TURNS = 100_000;
const BACKLOG_RETRY_SECONDS = 5;

interface Gate {
  /** How many turns the rate allows now. A large request takes it below zero. */
  allowance: number;
  filledAt: number;
  backlog: Promise<number>;
  counted: number;
  countedAt: number;
  /** Turns let in since then. */
  admitted: number;
}

// On globalThis, since the web app bundles this module once for each of its entrances.
const shared = globalThis as { turnwiseGates?: LRUCache<string, Gate> };
shared.turnwiseGates ??= new LRUCache({ max: 10_000 });
const gates = shared.turnwiseGates;

/**
 * Throws a 429 if the dataset is past its rate or its backlog. It asks the database at most every two seconds. Call it
 * outside any transaction. A request of any size gets in when its turn comes, so that a retry can always succeed.
 */
export async function admit(datasetId: string, turns: number): Promise<void> {
  const { rate, backlog } = liveLimits();
  const now = Date.now();
  const gate = gates.get(datasetId) ?? {
    allowance: 0,
    filledAt: 0,
    backlog: Promise.resolve(0),
    counted: 0,
    countedAt: 0,
    admitted: 0,
  };
  gates.set(datasetId, gate);
  const isFar = gate.counted + gate.admitted + FAR_TURNS < backlog;
  if (now - gate.countedAt >= (isFar ? RECOUNT_FAR_MS : RECOUNT_MS))
    Object.assign(gate, { backlog: countBacklog(datasetId), countedAt: now, admitted: 0 });
  gate.allowance = Math.min(rate * BURST_SECONDS, gate.allowance + (rate * Math.max(0, now - gate.filledAt)) / 1000);
  gate.filledAt = now;

  gate.counted = await gate.backlog.catch((error) => {
    gate.countedAt = 0;
    throw error;
  });
  if (gate.counted + gate.admitted >= backlog) {
    const message = `This dataset has reached its limit of ${count(backlog)} turns waiting to be classified. Send these again later.`;
    throw new ServiceError("too_many_turns", message, BACKLOG_RETRY_SECONDS);
  }
  if (gate.allowance < 1) {
    const message = `This dataset takes at most ${count(rate)} turns a second. Send these again later.`;
    throw new ServiceError("too_many_turns", message, Math.ceil((1 - gate.allowance) / rate));
  }
  gate.allowance -= Math.max(1, turns);
  gate.admitted += turns;
}

async function countBacklog(datasetId: string): Promise<number> {
  const [{ turns }] = await db().$queryRaw<[{ turns: number }]>`
    SELECT coalesce(sum("unreadTurns"), 0)::int AS turns FROM "Result"
    WHERE "runId" = ANY(ARRAY(SELECT id FROM "Run" WHERE "datasetId" = ${datasetId})) AND "queuedAt" IS NOT NULL`;
  return turns;
}
