import { type Entry, type Outcome, outcomeOf } from "@/lib/experiment/suite/outcome";
import { scorecardOf } from "@/lib/experiment/suite/scorecard";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { listRuns } from "../runs/list";
import { getExperiment } from "./get";
import { listTrials, scanExperiment } from "./scan";

const HIDDEN: Outcome = {
  state: "unmeasured",
  why: "It has been deleted, or is hidden until you have read it for an audit.",
};

const keyOf = ({ scenario_id, protocol, models }: Record<string, unknown>) =>
  JSON.stringify([scenario_id, protocol, models]);

/** As it stands, by the dataset's main run. With `isEnding`, as it will stand once the experiment is marked as done. */
export async function getScorecard(actor: Actor, id: string, { isEnding = false } = {}) {
  // Before the trials, so that one which is done has them all.
  const { state, runId, datasetId } = await getExperiment(actor, id);
  const isDone = isEnding || state === "done";
  const trials = await listTrials(actor, id);
  if (!trials.some(({ metadata }) => metadata.adversary))
    throw new ServiceError("invalid", "This experiment has no adversary, and so no scorecard.");
  const played = new Map<string, Entry>();
  for await (const { id: link, conversation, results, isScored } of scanExperiment(actor, id)) {
    const outcome: Outcome = isScored || isDone ? outcomeOf(conversation, results, link) : { state: "waiting" };
    played.set(keyOf(conversation.metadata), { metadata: conversation.metadata, outcome });
  }
  const entryFor = ({ metadata, state, error }: (typeof trials)[number]): Entry => {
    if (state === "failed") return { metadata, outcome: { state, why: error ?? "" } };
    // Only a played conversation's metadata says what its guard did.
    return played.get(keyOf(metadata)) ?? { metadata, outcome: state === "played" ? HIDDEN : { state: "waiting" } };
  };
  const run = (await listRuns(db(), [datasetId])).get(datasetId)?.find((each) => each.id === runId);
  return { ...scorecardOf(trials.map(entryFor), run), classifier: run?.classifier ?? null };
}
