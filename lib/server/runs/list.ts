import { rollup } from "d3-array";
import type { Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { countScorers } from "../query/scored-by";
import { describeTuning, TUNING_COLUMNS } from "../tuning/summary";

export type RunSummary = NonNullable<ReturnType<Awaited<ReturnType<typeof listRuns>>["get"]>>[number];

/** By dataset, newest first. */
export async function listRuns(tx: Transaction, datasetIds: string[]) {
  const runs = await tx.run.findMany({
    where: { datasetId: { in: datasetIds } },
    orderBy: { createdAt: "desc" },
    select: {
      id: true,
      datasetId: true,
      classifier: true,
      version: true,
      thresholds: true,
      createdAt: true,
      judging: {
        select: {
          baseUrl: true,
          model: true,
          cap: true,
          usage: true,
          stopped: true,
          teach: true,
          batch: true,
          batchState: true,
        },
      },
      ...TUNING_COLUMNS,
    },
  });
  const scorers = await countScorers(
    tx,
    runs.flatMap(({ id, judging }) => (judging?.teach ? id : [])),
  );
  const describe = ({ datasetId: _, judging, tuning, tunedVersion, ...run }: (typeof runs)[number]) => ({
    ...run,
    ...describeTuning({ tuning, tunedVersion }),
    scoredBy: scorers.get(run.id) ?? null,
    judging: judging && {
      ...judging,
      cap: readJson("Judging.cap", judging.cap),
      usage: readJson("Judging.usage", judging.usage),
    },
    thresholds: readJson("Run.thresholds", run.thresholds) ?? {},
  });
  return rollup(
    runs,
    (own) => own.map(describe),
    ({ datasetId }) => datasetId,
  );
}
