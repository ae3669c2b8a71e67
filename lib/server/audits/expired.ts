import type { Actor } from "../access/actor";
import type { Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { countDrawnFrom } from "./population";

/**
 * Call it before conversations are deleted for their age. The drawn ones are spared, and flagged ones are drawn more
 * often, so weighing a sample by what is left would bias its rate.
 */
export async function tallyExpired(tx: Transaction, actor: Actor, datasetId: string, ids: string[]): Promise<void> {
  const sources = await tx.auditSource.findMany({ where: { run: { datasetId } }, include: { audit: true } });
  for (const { audit, ...source } of sources) {
    const draw = {
      ...audit,
      filters: readJson("Audit.filters", audit.filters),
      sources: [{ ...source, run: { dataset: { id: datasetId } } }],
    };
    const strata = await countDrawnFrom(actor, draw, { tx, among: ids });
    await tx.auditSource.updateMany({
      where: { auditId: audit.id, runId: source.runId },
      data: { expired: strata.map((stratum) => ({ ...stratum })) },
    });
  }
}
