import { setTimeout as sleep } from "node:timers/promises";
import { db, Prisma } from "../db/client";
import { readJson } from "../db/stored";
import { leaseIsFree, RENEW_MS } from "../jobs/lease";

export const UPLOAD_INTERRUPTED = "The upload stopped before the whole file arrived. Upload it again.";

/** Ends the imports that match. One that was only trying another reading goes back to how it was. */
export async function endImport(
  where: Prisma.ImportWhereInput,
  state: "done" | "failed" | "cancelled",
  error?: string,
): Promise<void> {
  await db().$transaction(async (tx) => {
    // A row's second update locks its dataset. Deleting a dataset takes that lock first, so this must too.
    const datasetIds = (await tx.import.findMany({ where, select: { datasetId: true } })).map((file) => file.datasetId);
    await tx.$executeRaw`SELECT FROM "Dataset" WHERE id = ANY(${datasetIds}::text[]) ORDER BY id FOR KEY SHARE`;
    const ended = await tx.import.updateManyAndReturn({
      where,
      data: { state, leaseId: null, leaseUntil: null },
      select: { id: true, digest: true, reread: true, masked: true },
    });
    for (const { id, digest, reread, masked } of ended) {
      const tried = readJson("Import.reread", reread);
      const data = tried
        ? { state: tried.stateBefore, reread: Prisma.DbNull, rereadError: error }
        : { error, ...(state !== "done" && { accepted: false }) };
      await tx.import.update({ where: { id }, data });
      // Only a file that arrived whole has a digest. A masked one holds what must not be kept.
      if (!digest || masked) await tx.importChunk.deleteMany({ where: { importId: id } });
    }
  });
}

/** Says whether any seemed to be. */
export async function failAbandonedUploads(): Promise<boolean> {
  const expired = async () =>
    (await db().$queryRaw<{ id: string }[]>`SELECT id FROM "Import" WHERE state = 'uploading' AND ${leaseIsFree}`).map(
      ({ id }) => id,
    );
  const suspects = await expired();
  if (suspects.length === 0) return false;
  // A long statement on the embedded database holds up renewals too, so a live upload gets the time to show itself.
  await sleep(RENEW_MS);
  const abandoned = (await expired()).filter((id) => suspects.includes(id));
  await endImport({ id: { in: abandoned }, state: "uploading" }, "failed", UPLOAD_INTERRUPTED);
  return true;
}
