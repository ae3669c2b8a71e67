import type { Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { isActive } from "../query/import-states";

export type ImportSummary = Awaited<ReturnType<typeof listImports>>[number];

export async function listImports(tx: Transaction, datasetId: string) {
  const imports = await tx.import.findMany({
    where: { datasetId },
    orderBy: { createdAt: "asc" },
    select: {
      id: true,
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
    where: { position: 0, import: { datasetId, masked: false, state: { not: "uploading" } } },
    select: { importId: true },
  });
  const kept = new Set(starts.map(({ importId }) => importId));
  return imports.map((file) => ({
    ...file,
    mapping: readJson("Import.mapping", file.mapping),
    remarks: readJson("Import.remarks", file.remarks),
    kept: kept.has(file.id),
    tags: readJson("Import.tags", file.tags),
    bytes: Number(file.bytes),
    bytesRead: Number(file.bytesRead),
    active: isActive(file.state),
  }));
}
