import { setImmediate as yieldToQueries } from "node:timers/promises";
import { sum } from "d3-array";
import { SEVERAL_FORMATS } from "@/lib/import/conversations/preview";
import type { ImportEvent } from "@/lib/import/conversations/read";
import type { Problem } from "@/lib/import/errors";
import type { Remark } from "@/lib/import/remark";
import { storable } from "@/lib/storable";
import { type ConversationRows, insertConversations, toRows } from "../conversations/insert";
import { PORTION_BYTES } from "../conversations/portions";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { MADE_PROGRESS } from "../jobs/task";
import { lockDataset } from "../query/dataset";
import { runForNewFiles } from "../runs/start";
import { joinCopies } from "./join";
import type { Incoming } from "./match";
import { mergeRemarks } from "./remarks";

const BATCH_ROWS = 2000;
/** Every skipped line is counted. This many are also listed. */
const LISTED_PROBLEMS = 1000;

export interface Batch {
  conversations: (ConversationRows & Incoming)[];
  problems: Problem[];
  remarks: Remark[];
  formats: string[];
}

const emptyBatch = (): Batch => ({ conversations: [], problems: [], remarks: [], formats: [] });

/** A file's events after the first `skip`, in batches that each make a short transaction. */
export async function* inBatches(events: AsyncIterable<ImportEvent>, skip: number): AsyncGenerator<Batch> {
  let batch = emptyBatch();
  let [fullness, seen] = [0, 0];
  try {
    for await (const event of events) {
      // Remarks take no place in the count, since storing one twice does no harm.
      if (event.type === "remark") batch.remarks.push(event);
      if (event.type === "remark" || seen++ < skip) continue;
      if (event.type === "problem") {
        batch.problems.push(event);
        fullness += 1 / BATCH_ROWS;
      } else {
        const rows = toRows(event.conversation);
        batch.conversations.push({ ...rows, hasMadeUpId: event.hasMadeUpId });
        batch.formats.push(event.format);
        fullness += rows.turns.length / BATCH_ROWS + rows.conversation.bytes / PORTION_BYTES;
      }
      // The batch before is being stored meanwhile.
      await yieldToQueries();
      if (fullness < 1) continue;
      yield batch;
      [batch, fullness] = [emptyBatch(), 0];
    }
  } catch (error) {
    // What was read before the file went wrong is kept.
    yield batch;
    throw error;
  }
  yield batch;
}

export interface ClaimedImport {
  id: string;
  datasetId: string;
  filename: string;
  mapping: unknown;
  reread: unknown;
  leaseId: string;
  eventsStored: number;
}

/** Stores a batch and the import's place in its file together. Stores nothing, and says so, if the lease was lost. */
export function storeBatch(
  file: ClaimedImport,
  { conversations, problems, remarks, formats }: Batch,
  bytesRead: number,
): Promise<boolean> {
  const events = conversations.length + problems.length;
  return db().$transaction(async (tx) => {
    const dataset = await lockDataset(tx, file.datasetId);
    const [held] = await tx.$queryRaw<{ skipped: number; format: string | null; tags: unknown; remarks: unknown }[]>`
      SELECT skipped, format, tags, remarks FROM "Import" WHERE id = ${file.id} AND "leaseId" = ${file.leaseId} FOR NO KEY UPDATE`;
    if (!dataset || !held) return false;
    if (remarks.length > 0) {
      const merged = mergeRemarks(readJson("Import.remarks", held.remarks), remarks);
      await tx.import.update({ where: { id: file.id }, data: { remarks: merged } });
    }
    if (events === 0) return true;

    const runId = await runForNewFiles(tx, file.datasetId, dataset.currentRunId);
    const overlay = { tags: readJson("Import.tags", held.tags), roles: readJson("Dataset.roles", dataset.roles) };
    const target = { datasetId: file.datasetId, importId: file.id, runId, overlay };
    const joined = await joinCopies(tx, target, conversations);
    const fresh = conversations.filter((rows) => !joined.matches.has(rows));
    const added = await insertConversations(tx, target, fresh);
    await tx.$executeRaw`
      INSERT INTO "Result" ("runId", "conversationId") SELECT ${runId}, unnest(${added.map(({ id }) => id)}::text[])`;
    await tx.importProblem.createMany({
      data: problems
        .slice(0, Math.max(0, LISTED_PROBLEMS - held.skipped))
        .map(({ line, message, path = file.filename }, offset) => ({
          importId: file.id,
          position: held.skipped + offset,
          line,
          message: storable(path === file.filename ? message : `${path.slice(file.filename.length + 1)}: ${message}`),
        })),
    });
    const isLabelled = ({ turns }: ConversationRows) => turns.some((turn) => turn.labels);
    await tx.import.update({
      where: { id: file.id },
      data: {
        bytesRead,
        ...MADE_PROGRESS,
        labelled: conversations.some(isLabelled) || undefined,
        format: new Set([held.format ?? [], formats].flat()).size > 1 ? SEVERAL_FORMATS : formats[0],
        eventsStored: { increment: events },
        added: { increment: added.length },
        turns: { increment: sum(added, ({ turnCount }) => turnCount) + joined.turns },
        extended: { increment: joined.extended },
        duplicates: { increment: conversations.length - added.length - joined.extended },
        skipped: { increment: problems.length },
      },
    });
    return true;
  });
}
