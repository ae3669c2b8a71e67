import { finishNextExperiment } from "./analytics/experiments/finish";
import { askForMissingSummaries } from "./analytics/overview/stored";
import { summariseNextDataset } from "./analytics/summarise";
import { rebuildNextBlooms } from "./conversations/rebuild-blooms";
import { purgeNextDataset } from "./datasets/purge";
import { playNextExperiment } from "./experiments/work";
import { failAbandonedUploads } from "./imports/end";
import { importNextFile } from "./imports/process";
import { traceNextImport } from "./imports/trace";
import { continueNextUndo } from "./imports/undo-steps";
import { atStart, startQueues } from "./jobs/queues";
import { advanceNextBatch } from "./judge/batches";
import { scoreNextOfRest, teachNextRound } from "./judge/teach";
import { judgeNextBatch } from "./judge/work";
import { checkNextMonitor } from "./monitors/check";
import { sendNextDeliveries } from "./monitors/deliver";
import { SMALL_FILE_BYTES } from "./query/import-states";
import { playNextStep } from "./replay/play";
import { sweepNextDataset } from "./retention/sweep";
import { classifyNextBatch, classifyNextLive } from "./runs/classify";
import { paced } from "./runs/live-pace";
import { prepareNextLiveRun, prepareNextRun } from "./runs/prepare";
import { recordVersions } from "./runs/record-versions";
import { foldTallies } from "./tallies/fold";
import { readNextTraces } from "./traces/read";
import { answerNextFitting } from "./tuning/fit";
import { fillNextVectors } from "./vectors/fill";

/** Returns the function that stops it. Unfinished work goes back to its table for the next worker. */
export function startWorker(): () => void {
  return startQueues(
    {
      import: [traceNextImport, importNextFile],
      "import-small": [(signal) => importNextFile(signal, SMALL_FILE_BYTES)],
      traces: [readNextTraces],
      classify: [prepareNextRun, classifyNextBatch],
      live: [prepareNextLiveRun, paced(classifyNextLive)],
      // Apart, so that a slow endpoint holds up no other work.
      judge: [judgeNextBatch],
      "judge-batches": [advanceNextBatch],
      "judge-teaching": [teachNextRound, scoreNextOfRest],
      experiments: [playNextExperiment],
      "experiment-ends": [finishNextExperiment],
      replay: [playNextStep],
      fit: [answerNextFitting],
      monitors: [checkNextMonitor],
      webhooks: [sendNextDeliveries],
      vectors: [fillNextVectors],
      blooms: [rebuildNextBlooms],
      deletions: [continueNextUndo, purgeNextDataset],
      retention: [sweepNextDataset],
      tallies: [foldTallies],
      summaries: [atStart(askForMissingSummaries), summariseNextDataset],
      upkeep: [failAbandonedUploads, atStart(recordVersions)],
    },
    { brisk: ["fit"], eager: ["import-small"] },
  );
}
