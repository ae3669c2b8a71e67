import { setImmediate as yieldToRenewals } from "node:timers/promises";
import { readConversations } from "@/lib/import/conversations/read";
import { db, Prisma } from "../db/client";
import { readJson } from "../db/stored";
import { MADE_PROGRESS } from "../jobs/task";
import { lockDataset } from "../query/dataset";
import { removeRejectedExamples } from "../query/saved-examples";
import { repeatRun } from "../runs/start";
import type { ClaimedImport } from "./batches";
import { readChunks } from "./chunks";
import { requireReplaceable } from "./find";
import { recount, release } from "./holding";
import { rememberMapping } from "./remembered";
import { keptSample } from "./sample";

const UNREAD = {
  eventsStored: 0,
  format: null,
  labelled: false,
  added: 0,
  turns: 0,
  extended: 0,
  duplicates: 0,
  expired: 0,
  skipped: 0,
  error: null,
  remarks: [],
  accepted: false,
  remembered: false,
  untraced: false,
  reread: Prisma.DbNull,
};

/**
 * The import as it is to be read, or undefined if the work must stop. If another mapping was asked for, the whole file
 * is first read with it and nothing stored, so that a mapping which fails throws while the old reading is still whole.
 */
export async function afterRereading(file: ClaimedImport, shouldStop: () => boolean) {
  const reread = readJson("Import.reread", file.reread);
  if (!reread) return file;
  const { id, datasetId, leaseId, filename } = file;
  const { mapping, remember, withVerdicts } = reread;
  for await (const _ of readConversations(readChunks(id), { filename, mapping })) {
    if (shouldStop()) return undefined;
    await yieldToRenewals();
  }
  if (withVerdicts) await removeRejectedExamples(datasetId);
  const workspaceId = await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    const held = await tx.import.updateMany({
      where: { id, leaseId },
      data: { ...UNREAD, ...MADE_PROGRESS, mapping: mapping ?? Prisma.DbNull },
    });
    if (held.count === 0) return undefined;
    // Again, since an audit or a verdict may have come while the file waited.
    await requireReplaceable(tx, id, withVerdicts);
    await release(tx, id);
    await recount(tx, datasetId);
    await tx.importProblem.deleteMany({ where: { importId: id } });
    const dataset = await tx.dataset.findUniqueOrThrow({ where: { id: datasetId } });
    // The run's profile was drawn from the misread text alone, so the new text gets its own.
    if (!(await tx.conversation.findFirst({ where: { datasetId }, select: { id: true } })))
      await repeatRun(tx, datasetId, dataset.currentRunId);
    return dataset.workspaceId;
  });
  if (!workspaceId) return undefined;
  if (remember) await rememberMapping(workspaceId, keptSample(id, filename), mapping);
  return { ...file, mapping: mapping ?? null, eventsStored: 0 };
}
