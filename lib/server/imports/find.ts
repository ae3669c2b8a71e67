import { plural } from "@/lib/display";
import type { Role } from "@/lib/roles";
import type { Actor } from "../access/actor";
import { db, sql, type Transaction } from "../db/client";
import { notFound, ServiceError } from "../errors";
import { findDataset } from "../query/dataset";
import { heldAmong, lossesWithout } from "./holding";

export async function findImport(actor: Actor, datasetId: string, id: string, needed: Role = "editor") {
  await findDataset(actor, datasetId, needed);
  const file = await db().import.findFirst({ where: { id, datasetId } });
  if (!file) throw notFound("import");
  return file;
}

/** Gives the state that the import ended in. */
export async function requireEnded(tx: Transaction, id: string) {
  const file = await tx.import.findUnique({ where: { id }, select: { state: true, undoingAt: true } });
  if (!file) throw notFound("import");
  if (file.undoingAt) throw new ServiceError("conflict", "This import is being undone.");
  if (file.state === "done" || file.state === "failed" || file.state === "cancelled") return file.state;
  throw new ServiceError("conflict", "This file is still being imported. Wait for that to end, or cancel it.");
}

export async function requireKeptFile(tx: Transaction, id: string): Promise<void> {
  if ((await tx.importChunk.count({ where: { importId: id, import: { masked: false } } })) > 0) return;
  throw new ServiceError("conflict", "Turnwise has no copy of this file. Undo the import, and upload the file again.");
}

/** Those that would go with the import. */
export async function countVerdicts(tx: Transaction, importId: string): Promise<number> {
  const reviewed = heldAmong(importId, sql`ARRAY(SELECT DISTINCT "conversationId" FROM "Verdict")`);
  const [{ count }] = await tx.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int FROM "Verdict" JOIN ${lossesWithout(importId, reviewed)} ON loss.id = "conversationId" AND "turnIndex" >= keeps`;
  return count;
}

/** Whether an audit has drawn turns that would go with the import, or with its hold on some conversations. */
export async function isAudited(tx: Transaction, importId: string, ids?: string[]): Promise<boolean> {
  const among = ids
    ? sql`${ids}::text[]`
    : heldAmong(importId, sql`ARRAY(SELECT DISTINCT "conversationId" FROM "AuditItem")`);
  const drawn = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "AuditItem" JOIN ${lossesWithout(importId, among)} ON loss.id = "conversationId" AND "turnCount" > keeps LIMIT 1`;
  return drawn.length > 0;
}

/** Refuses unless the turns that only this import holds may be deleted. */
export async function requireReplaceable(tx: Transaction, id: string, withVerdicts: boolean): Promise<void> {
  // Each would count on the other to keep what they share.
  const otherUndo = { id: { not: id }, undoingAt: { not: null }, dataset: { imports: { some: { id } } } };
  if ((await tx.import.count({ where: otherUndo })) > 0)
    throw new ServiceError("conflict", "Another import of this dataset is being undone. Wait for that to end.");
  if (await isAudited(tx, id))
    throw new ServiceError(
      "conflict",
      "An audit has drawn from this file, and would no longer be a random sample without it.",
    );
  const verdicts = await countVerdicts(tx, id);
  if (verdicts > 0 && !withVerdicts)
    throw new ServiceError(
      "conflict",
      `Its conversations have ${plural(verdicts, "verdict")}, which would be deleted too. Confirm that to go on.`,
    );
}

/** For an editor: the import, as the activity log names it. */
export async function nameImport(actor: Actor, datasetId: string, id: string) {
  const { filename } = await findImport(actor, datasetId, id);
  return { id, name: filename, detail: `In the dataset “${(await findDataset(actor, datasetId)).name}”.` };
}
