import type { Ending, Opening } from "@/lib/monitor/alert";
import { hasStopped, RHYTHM_MS, type Rhythm, SHORTEST_SILENCE_MS } from "@/lib/monitor/silence";
import { db } from "../db/client";
import { lastTurnAt } from "../live/standing-import";
import { liveImportId } from "../query/live-import";
import type { Monitor } from "./find";

/** By arrival, which a timed id begins with. By the turns' own times, a nightly batch would look like a steady stream. */
async function rhythmBefore(datasetId: string, at: number): Promise<Rhythm | undefined> {
  const [rhythm] = await db().$queryRaw<Rhythm[]>`
    WITH gaps AS (
      SELECT ms - lag(ms) OVER (ORDER BY ms) AS gap FROM (
        SELECT ('x' || left(id, 11))::bit(44)::bigint::float8 AS ms FROM "Conversation" WHERE "importId" = ${liveImportId(datasetId)}) arrivals
      WHERE ms >= ${at - RHYTHM_MS}::float8
    )
    SELECT count(*)::int AS arrivals, coalesce(sum(gap), 0) AS "spanMs", coalesce(max(gap), 0) AS "longestGapMs",
      coalesce((SELECT gap FROM gaps ORDER BY gap DESC NULLS LAST OFFSET 1 LIMIT 1), 0) AS "secondGapMs",
      (SELECT ${at}::float8 - 1000 * extract(epoch FROM "createdAt")::float8 FROM "Import" WHERE id = ${liveImportId(datasetId)}) AS "ageMs"
    FROM gaps`;
  return rhythm;
}

/** Files never stop, so only live turns count. */
export async function silenceOpening(monitor: Monitor, now: number): Promise<Opening | undefined> {
  const last = monitor.whenSilent ? await lastTurnAt(monitor.datasetId) : undefined;
  // A silence from before the monitor was made is no news.
  if (!last || now - +last <= SHORTEST_SILENCE_MS || +last < +monitor.createdAt - SHORTEST_SILENCE_MS) return undefined;
  const rhythm = await rhythmBefore(monitor.datasetId, +last);
  if (!rhythm || !hasStopped(now - +last, rhythm)) return undefined;
  return { kind: "silence", from: +last, longestGapMs: rhythm.longestGapMs };
}

export async function silenceEnding(monitor: Monitor, { from }: Opening): Promise<Ending | undefined> {
  const last = await lastTurnAt(monitor.datasetId);
  return last && +last > from ? { reason: "recovered" } : undefined;
}
