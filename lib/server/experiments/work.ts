import pMap from "p-map";
import { errorMessage } from "@/lib/error-message";
import { type Checker, openChecker } from "@/lib/experiment/checker";
import { needsChecker, play } from "@/lib/experiment/play";
import type { Tokens } from "@/lib/llm/budget";
import { modelLimit } from "@/lib/llm/endpoint";
import { RunStopped } from "@/lib/llm/faults";
import { FailureStreak } from "@/lib/llm/streak";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import type { Claim } from "../jobs/task";
import { streakColumns } from "../judge/streak";
import { stopExperiment } from "../query/experiment";
import { stepExperiment } from "./claim";
import { TrialReplies } from "./replies";
import { isPlaying, Sitting } from "./sitting";
import { type HeldTrial, storeFailed, storePlayed } from "./store";

/** Plays one experiment's trials, in order and several at once, until it ends or stops or another is owed a turn. */
export function playNextExperiment(signal?: AbortSignal): Promise<boolean> {
  const giveUp = ({ ids: [id] }: Claim) => stopExperiment({ id }, "broken", "Playing it kept stopping the worker.");
  return stepExperiment({ due: isPlaying, work: playWaiting, giveUp }, signal);
}

async function playWaiting(claim: Claim): Promise<void> {
  const { leaseId } = claim;
  const experiment = await db().experiment.findUnique({
    where: { id: claim.ids[0] },
    include: {
      dataset: { select: { workspaceId: true } },
      trials: { where: { state: "waiting" }, orderBy: { position: "asc" }, select: { position: true } },
    },
  });
  if (!experiment) return;
  const { id, datasetId, dataset, trials } = experiment;
  const streak = new FailureStreak(experiment.failuresInARow, experiment.lastFailure);
  const sitting = new Sitting(
    claim,
    dataset.workspaceId,
    readJson("Experiment.endpoints", experiment.endpoints),
    streak,
  );
  const { prices } = readJson("Experiment.cap", experiment.cap);
  const playOne = async ({ position }: { position: number }) => {
    if (sitting.isOver) return;
    try {
      await playTrial({ experimentId: id, position, datasetId, leaseId }, sitting, prices);
      // A stopped experiment may be resumed at once, and its fresh count must not be overwritten.
      if (!sitting.isOver)
        await db().experiment.updateMany({ where: { id, leaseId, stopped: null }, data: streakColumns(streak) });
    } catch (error) {
      await sitting.endFor(error);
    }
  };
  // The lease must outlast every request, or another worker would pay for the same ones.
  await pMap(trials, playOne, { concurrency: modelLimit("TURNWISE_CONCURRENCY"), stopOnError: false });
  if (sitting.fault) throw sitting.fault;
}

async function playTrial(held: HeldTrial, sitting: Sitting, prices?: Tokens): Promise<void> {
  const key = { experimentId: held.experimentId, position: held.position };
  const row = await db().trial.findFirst({ where: { ...key, state: "waiting" } });
  if (!row) return sitting.halt();
  const trial = readJson("Trial.plan", row.plan);
  const replies = await TrialReplies.load(key, sitting.halt);
  const conversation = await play(
    trial,
    (request, seat) => replies.answer([request, seat], () => sitting.ask(request, seat)),
    {
      watch: (work) => sitting.streak.watch(work),
      checker: needsChecker(trial) ? await loadChecker() : undefined,
      prices,
    },
  );
  const { outcome, error } = conversation.metadata;
  if (outcome === "failed" && typeof error === "string") await storeFailed(held, error, replies.lastKey);
  else await storePlayed(held, conversation);
}

/** The classifier that scores new datasets, which a worker loads only once. */
function loadChecker(): Promise<Checker> {
  return openChecker().catch((error) => {
    throw new RunStopped(`The guard's classifier could not be loaded. ${errorMessage(error)}`);
  });
}
