import { sum } from "d3-array";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { notFound } from "../errors";
import { listImports } from "../imports/list";
import { findScope } from "../query/dataset";
import { experimentOf } from "../query/experiment";
import { countHidden, type RunScope } from "../query/visibility";
import { listRuns } from "../runs/list";
import { countResults, datasetStatus, findObstacle, haveWaitingTraces, isBusy } from "./status";

export type DatasetDetail = Awaited<ReturnType<typeof getDataset>>;

export async function getDataset(actor: Actor, id: string, runId?: string) {
  await findScope(actor, id, runId);
  const hidden = await countHidden(actor, [id]);
  const openAudits = await db().audit.count({
    where: { closedAt: null, sources: { some: { run: { datasetId: id } } }, items: { some: { submittedAt: null } } },
  });
  // One snapshot: between two reads, work could move from import to classification and look finished.
  return db().$transaction(
    async (tx) => {
      const dataset = await tx.dataset.findUnique({ where: { id } });
      if (!dataset) throw notFound("dataset");
      const { name, isSample, roles, createdAt, currentRunId } = dataset;
      const imports = await listImports(tx, id);
      const runs = await listRuns(tx, id);
      const run = runs.find((each) => each.id === (runId ?? currentRunId)) ?? null;
      const { results, arrivals } = await countResults(tx, run?.id ?? null);
      const conversations = sum(imports, (file) => file.added);
      const turns = sum(imports, (file) => file.turns);
      const tracesWait = await haveWaitingTraces(tx, id);
      const experiment = await experimentOf(tx, id);
      const status = datasetStatus({
        imports,
        tracesWait,
        conversations,
        results,
        hasWaitingTurns: arrivals.waitingTurns > 0,
        experiment,
      });
      const busy = isBusy(imports, results.pending, arrivals.pending, experiment);
      return {
        id,
        name,
        isSample,
        roles: readJson("Dataset.roles", roles),
        createdAt,
        keepDays: dataset.keepDays,
        mask: dataset.mask,
        status,
        busy,
        obstacle:
          busy || status === "classifying" ? await findObstacle(tx, id, run?.id ?? null) : (experiment?.why ?? null),
        experiment,
        conversations,
        turns,
        hidden,
        openAudits,
        replay: await tx.replay.findUnique({ where: { datasetId: id }, select: { sent: true, playing: true } }),
        results,
        waitingTurns: arrivals.waitingTurns,
        behind: arrivals.behind,
        currentRunId,
        run,
        runs,
        imports,
      };
    },
    { isolationLevel: "RepeatableRead" },
  );
}

export function scopeOf({ id, run }: DatasetDetail): RunScope {
  return { datasetId: id, runId: run?.id ?? null };
}
