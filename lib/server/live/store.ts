import { groups, sum } from "d3-array";
import { count } from "@/lib/display";
import { checkLimits, listAgents } from "@/lib/import/conversations/complete";
import { BadRecordError } from "@/lib/import/errors";
import { MAX_TURNS } from "@/lib/import/limits";
import { separateReasoning } from "@/lib/import/messages/reasoning";
import { storableValue } from "@/lib/import/records/json";
import type { Agent, Conversation } from "@/lib/transcript/conversation";
import { growConversations } from "../conversations/grow";
import { insertConversations, type KeyedTurn, toRows } from "../conversations/insert";
import { sql, type Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { notFound, ServiceError } from "../errors";
import { hold } from "../imports/holding";
import { lockDataset } from "../query/dataset";
import { liveImportId, liveTarget } from "../query/live-import";
import { runForNewFiles } from "../runs/start";
import { type Keyed, unsent, withKeys } from "./keys";
import { countArrivals } from "./standing-import";

export interface Addition {
  /** The sender's id for it. */
  conversation: string;
  /** A `time` is ISO in UTC, as `readTime` gives it. A `key` has at most 500 characters. */
  turns: KeyedTurn[];
  agents?: Agent[];
  metadata?: Conversation["metadata"];
}

export interface Appended {
  /** Our id for the conversation. */
  id: string;
  /** These two count turns as they were sent. */
  added: number;
  ignored: number;
  /** How many it now has. */
  turns: number;
}

/** A conversation as stored, and what this transaction adds to it. */
interface Target {
  externalId: string;
  id?: string;
  importId?: string;
  turnCount: number;
  keys: Set<string>;
  lastKey: string | null;
  turns: KeyedTurn[];
  agents: Agent[];
  metadata: Conversation["metadata"];
}

/**
 * Stores many additions, in their order, in the caller's transaction, and locks the dataset. Gives for each what became
 * of it, or the error for which it alone was left out. The caller has checked the sender, and called `admit`.
 */
export async function appendAll(
  tx: Transaction,
  datasetId: string,
  additions: Addition[],
): Promise<(Appended | ServiceError)[]> {
  const requests = (storableValue(additions) as Addition[]).map((each) => ({ ...each, ...withKeys(each.turns) }));
  const dataset = await lockDataset(tx, datasetId);
  if (!dataset) throw notFound("dataset");
  const targets = await findTargets(tx, datasetId, requests);
  const steps = requests.map((request) => {
    const target = targets.get(request.conversation) as Target;
    return { target, outcome: take(target, request) };
  });
  await write(tx, datasetId, dataset, [...targets.values()]);
  return steps.map(({ target, outcome }) =>
    outcome instanceof ServiceError ? outcome : { id: target.id as string, ...outcome },
  );
}

async function findTargets(tx: Transaction, datasetId: string, requests: (Addition & Keyed)[]) {
  const asked = groups(requests, ({ conversation }) => conversation).map(([externalId, own]) => ({
    externalId,
    keys: own.flatMap(({ turns }) => turns.map(({ key }) => key)),
  }));
  const found = await tx.$queryRaw<(Pick<Target, "externalId" | "turnCount" | "lastKey"> & { keys: string[] })[]>`
    SELECT asked."externalId", c.id, c."importId", coalesce(c."turnCount", 0) AS "turnCount",
      ARRAY(SELECT key FROM "Turn" WHERE "conversationId" = c.id AND key = ANY(asked.keys)) AS keys,
      (SELECT key FROM "Turn" WHERE "conversationId" = c.id AND index = c."turnCount" - 1) AS "lastKey"
    FROM json_to_recordset(${JSON.stringify(asked)}::json) AS asked("externalId" text, keys text[])
    LEFT JOIN LATERAL ${liveTarget(datasetId, sql`asked."externalId"`)} c ON TRUE`;
  return new Map<string, Target>(
    found.map((row) => [row.externalId, { ...row, keys: new Set(row.keys), turns: [], agents: [], metadata: {} }]),
  );
}

function take(target: Target, request: Addition & Keyed): Omit<Appended, "id"> | ServiceError {
  const fresh = unsent(request, target.keys, target.lastKey);
  const turns = fresh.flatMap(({ key, ...turn }) => separateReasoning([turn]).map((part) => ({ ...part, key })));
  const total = target.turnCount + turns.length;
  if (total > MAX_TURNS)
    return new ServiceError(
      "conflict",
      `A conversation holds at most ${count(MAX_TURNS)} turns. Go on under a new id.`,
    );
  try {
    if (turns.length > 0 || total === 0) checkLimits(turns);
  } catch (error) {
    if (error instanceof BadRecordError) return new ServiceError("invalid", error.message);
    throw error;
  }
  for (const turn of turns) {
    target.turns.push(turn);
    target.keys.add(turn.key);
    target.lastKey = turn.key;
  }
  target.turnCount = total;
  target.agents = listAgents({ agents: [...target.agents, ...(request.agents ?? [])], turns });
  target.metadata = { ...request.metadata, ...target.metadata };
  return { added: fresh.length, ignored: request.turns.length - fresh.length, turns: total };
}

async function write(
  tx: Transaction,
  datasetId: string,
  dataset: { currentRunId: string | null; roles: unknown },
  targets: Target[],
): Promise<void> {
  const changed = targets.filter(({ turns, agents, metadata }) => turns[0] || agents[0] || Object.keys(metadata)[0]);
  if (changed.length === 0) return;
  const stored = changed.flatMap(({ id, ...target }) => (id ? { id, ...target } : []));
  const made = changed.flatMap((target) => {
    if (target.id) return [];
    const rows = toRows({
      id: target.externalId,
      metadata: target.metadata,
      agents: target.agents,
      turns: target.turns,
    });
    target.id = rows.conversation.id;
    return rows;
  });
  const runId = await runForNewFiles(tx, datasetId, dataset.currentRunId);
  const roles = readJson("Dataset.roles", dataset.roles);
  const importId = liveImportId(datasetId);
  await growConversations(tx, { importId, runId, roles }, stored);
  if (!changed.some(({ turns }) => turns.length > 0)) return;

  const tags = await countArrivals(tx, datasetId, {
    added: made.length,
    turns: sum(made, ({ turns }) => turns.length),
    labelled: changed.some(({ turns }) => turns.some((turn) => turn.labels)),
  });
  // So that undoing a file does not take with it what was said since.
  const fromFiles = stored.filter((target) => target.importId !== importId && target.turns[0]).map(({ id }) => id);
  if (fromFiles.length > 0) await hold(tx, importId, sql`c.id = ANY(${fromFiles}::text[])`);
  if (made.length === 0) return;
  const added = await insertConversations(tx, { datasetId, importId, overlay: { tags, roles } }, made);
  await tx.$executeRaw`
    INSERT INTO "Result" ("runId", "conversationId", "unreadTurns", "queuedAt")
    SELECT ${runId}, id, "turnCount", now() FROM json_to_recordset(${JSON.stringify(added)}::json) AS row(id text, "turnCount" int)`;
}
