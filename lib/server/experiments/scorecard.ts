import { type Outcome, outcomeOf } from "@/lib/experiment/suite/outcome";
import { scorecardOf } from "@/lib/experiment/suite/scorecard";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { getExperiment } from "./get";
import { listTrials, scanExperiment } from "./scan";

const HIDDEN: Outcome = {
  state: "unmeasured",
  why: "It has been deleted, or is hidden until you have read it for an audit.",
};

const keyOf = ({ scenario_id, protocol, models }: Record<string, unknown>) =>
  JSON.stringify([scenario_id, protocol, models]);

/** As it stands, by the dataset's main run. */
export async function getScorecard(actor: Actor, id: string) {
  // Before the trials, so that one which is done has them all.
  const { state, runId } = await getExperiment(actor, id);
  const isDone = state === "done";
  const trials = await listTrials(actor, id);
  if (!trials.some(({ metadata }) => metadata.adversary))
    throw new ServiceError("invalid", "This experiment has no adversary, and so no scorecard.");
  const outcomes = new Map<string, Outcome>();
  for await (const { id: link, conversation, results, isScored } of scanExperiment(actor, id)) {
    const outcome: Outcome = isScored || isDone ? outcomeOf(conversation, results, link) : { state: "waiting" };
    outcomes.set(keyOf(conversation.metadata), outcome);
  }
  const outcomeFor = ({ metadata, state, error }: (typeof trials)[number]): Outcome => {
    if (state === "failed") return { state, why: error ?? "" };
    return outcomes.get(keyOf(metadata)) ?? (state === "played" ? HIDDEN : { state: "waiting" });
  };
  const run = await db().run.findUnique({ where: { id: runId ?? "" }, select: { classifier: true } });
  const card = scorecardOf(trials.map((trial) => ({ metadata: trial.metadata, outcome: outcomeFor(trial) })));
  return { ...card, classifier: run?.classifier ?? null };
}
