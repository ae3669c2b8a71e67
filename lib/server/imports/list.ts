import { rollup } from "d3-array";
import type { Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { isActive } from "../query/import-states";

export type ImportSummary = NonNullable<ReturnType<Awaited<ReturnType<typeof listImports>>["get"]>>[number];

/** By dataset, oldest first. */
export async function listImports(tx: Transaction, datasetIds: string[]) {
  const imports = await tx.import.findMany({
    where: { datasetId: { in: datasetIds } },
    orderBy: { createdAt: "asc" },
    select: {
      id: true,
      datasetId: true,
      filename: true,
      state: true,
      bytes: true,
      bytesRead: true,
      mapping: true,
      remembered: true,
      remarks: true,
      accepted: true,
      masked: true,
      rereadError: true,
      tags: true,
      format: true,
      added: true,
      turns: true,
      extended: true,
      duplicates: true,
      expired: true,
      skipped: true,
      error: true,
      lastTurnAt: true,
      createdAt: true,
    },
  });
  const starts = await tx.importChunk.findMany({
    where: { position: 0, import: { datasetId: { in: datasetIds }, masked: false, state: { not: "uploading" } } },
    select: { importId: true },
  });
  const kept = new Set(starts.map(({ importId }) => importId));
  const describe = ({ datasetId: _, ...file }: (typeof imports)[number]) => ({
    ...file,
    mapping: readJson("Import.mapping", file.mapping),
    remarks: readJson("Import.remarks", file.remarks),
    kept: kept.has(file.id),
    tags: readJson("Import.tags", file.tags),
    bytes: Number(file.bytes),
    bytesRead: Number(file.bytesRead),
    active: isActive(file.state),
  });
  return rollup(
    imports,
    (own) => own.map(describe),
    ({ datasetId }) => datasetId,
  );
}
