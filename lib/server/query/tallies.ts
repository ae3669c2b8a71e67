import { group } from "d3-array";
import type { Actor } from "../access/actor";
import { db, type Sql, sql, type Transaction } from "../db/client";
import type { ResultState } from "../db/generated/enums";
import type { RunScope } from "./visibility";

// Triggers keep these counts in the transaction that changes the rows, so reading them costs the same at any size.
// They count hidden conversations too: show flags from them only to an actor from whom the dataset hides nothing.

export interface Counts {
  conversations: number;
  turns: number;
  results: Record<ResultState, number>;
  /** Turns that came live or later, and that a worker is to read. */
  waitingTurns: number;
  /** Of the pending conversations, those that wait with them. */
  pendingLive: number;
  /** Classified conversations with new turns that no worker is to read. */
  behind: number;
  /** Classified conversations with at least one flag, by label and of any label. */
  flagged: Record<string, number>;
  flaggedAny: number;
  flags: number;
  flagsByLabel: Record<string, number>;
}

export interface Tally extends Counts {
  /** Changes with every write to the dataset's conversations, or to the run's results or flags. Not with verdicts. */
  stamp: string;
  /** Rises whenever the dataset may have lost text. */
  removals: number;
}

export interface TallyRow {
  ownerId: string;
  kind: ResultState | "conversations" | "flags" | "removals" | "notice";
  labels: string[];
  count: number;
  turns: number;
  flags: number;
  queued: number;
  behind: number;
  stamp: bigint;
}

/** A dataset's counts, with those of one of its runs. They are all zero for another workspace's dataset. */
export async function readTally(actor: Actor, scope: RunScope, tx: Transaction = db()): Promise<Tally> {
  return (await readTallies(actor, [scope], tx))(scope);
}

/** The same for many, in one query. */
export async function readTallies({ workspaceId }: Actor, scopes: RunScope[], tx: Transaction = db()) {
  const own = sql`SELECT id FROM "Dataset"
    WHERE id = ANY(${scopes.map(({ datasetId }) => datasetId)}::text[]) AND "workspaceId" = ${workspaceId}`;
  const runIds = scopes.flatMap(({ runId }) => runId ?? []);
  const rows = await tx.$queryRaw<TallyRow[]>(
    summedTallies(sql`"ownerId" = ANY(ARRAY(
      ${own} UNION ALL SELECT id FROM "Run" WHERE id = ANY(${runIds}::text[]) AND "datasetId" IN (${own})))`),
  );
  const byOwner = group(rows, ({ ownerId }) => ownerId);
  return ({ datasetId, runId }: RunScope) => addUp([datasetId, runId ?? ""].flatMap((id) => byOwner.get(id) ?? []));
}

export function ratesOf({ results, flagged, flags }: Counts) {
  return { classified: results.classified, flagged, flags };
}

/** A query for TallyRows. */
export function summedTallies(condition: Sql): Sql {
  return sql`
    SELECT "ownerId", kind, labels, sum(count)::float8 AS count, sum(turns)::float8 AS turns, sum(flags)::float8 AS flags,
      sum(queued)::float8 AS queued, sum(behind)::float8 AS behind, bit_xor(stamp) AS stamp
    FROM "Tally" WHERE ${condition} GROUP BY 1, 2, 3`;
}

function addUp(rows: TallyRow[]): Tally {
  const tally: Tally = {
    conversations: 0,
    turns: 0,
    results: { pending: 0, classified: 0, unclassified: 0, failed: 0 },
    waitingTurns: 0,
    pendingLive: 0,
    behind: 0,
    flagged: {},
    flaggedAny: 0,
    flags: 0,
    flagsByLabel: {},
    stamp: rows.reduce((all, { stamp }) => all ^ stamp, BigInt(0)).toString(36),
    removals: 0,
  };
  for (const { kind, labels, count, turns, flags, queued, behind } of rows) {
    if (count === 0 || kind === "notice") continue;
    if (kind === "conversations") Object.assign(tally, { conversations: count, turns });
    else if (kind === "removals") tally.removals = count;
    else if (kind === "flags") addToEach(tally.flagsByLabel, labels, count);
    else {
      tally.results[kind] += count;
      tally.waitingTurns += turns;
      if (kind === "pending") tally.pendingLive += queued;
      if (kind !== "classified") continue;
      tally.behind += behind;
      tally.flags += flags;
      if (labels.length > 0) tally.flaggedAny += count;
      addToEach(tally.flagged, labels, count);
    }
  }
  return tally;
}

function addToEach(counts: Record<string, number>, labels: string[], count: number): void {
  for (const label of labels) counts[label] = (counts[label] ?? 0) + count;
}
