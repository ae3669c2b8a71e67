import { clip, count } from "@/lib/display";
import { MOST_TRIALS } from "@/lib/experiment/limits";
import { checkTrial } from "@/lib/experiment/seating";
import { type Trial, trialSchema } from "@/lib/experiment/trial";
import { type Cap, NO_USAGE } from "@/lib/llm/budget";
import { storable, storableJson } from "@/lib/storable";
import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import type { ExperimentKind } from "../db/generated/enums";
import { asInvalid, ServiceError } from "../errors";
import { newId } from "../ids";
import { addRun, type Setup } from "../runs/start";
import { requireCapHolds } from "./cap";
import { pinEndpoints } from "./seats";

const MOST_MEGABYTES = 64;

export interface NewExperiment {
  kind: ExperimentKind;
  /** Its dataset's too. */
  name: string;
  /** Any JSON that the kind needs for its answer. Every member can read it. */
  design: object;
  /** They are played in this order, so keep the arms of each repeat together. */
  trials: Trial[];
  cap?: Cap;
  /** The run that is to score it, if not a new one of the default classifier. */
  scoring?: Setup;
}

/** Makes the experiment and its dataset together, or neither. A worker then plays it. */
export async function startExperiment(actor: Actor, { kind, name, design, trials, cap = {}, scoring }: NewExperiment) {
  requireRole(actor, "editor");
  requireTrialCount(trials.length);
  asInvalid(() => trials.forEach(checkTrial));
  const endpoints = await pinEndpoints(actor, trials);
  requireCapHolds(cap, endpoints);
  const [id, datasetId] = [newId(), newId()];
  const plans = toPlans(trials, id);
  await db().$transaction(async (tx) => {
    await tx.dataset.create({
      data: { id: datasetId, workspaceId: actor.workspaceId, name: storable(clip(name, 200)) },
    });
    await tx.experiment.create({
      data: {
        id,
        datasetId,
        kind,
        design: JSON.parse(storableJson(design)),
        endpoints,
        author: actor.name,
        cap,
        usage: NO_USAGE,
      },
    });
    if (scoring) await addRun(tx, datasetId, scoring);
    await tx.$executeRaw`
      INSERT INTO "Trial" ("experimentId", position, plan)
      SELECT ${id}, position, plan::jsonb FROM json_array_elements(${plans}::json) WITH ORDINALITY AS row(plan, position)`;
  });
  return { id, datasetId };
}

/** Call it before planning too, so that too many are refused at once. */
export function requireTrialCount(trials: number): void {
  if (trials === 0) throw new ServiceError("invalid", "There is nothing to play.");
  if (trials > MOST_TRIALS)
    throw new ServiceError(
      "invalid",
      `That makes ${count(trials)} conversations, and an experiment plays at most ${count(MOST_TRIALS)}. Use fewer repeats.`,
    );
}

/** With its own id and the experiment's, no conversation is a repeat of another, even if they say the very same. */
function toPlans(trials: Trial[], experiment: string): string {
  const taken = new Set<string>();
  let size = 0;
  const plans = trials.map((trial) => {
    let id = trial.id;
    for (let copy = 2; taken.has(id); copy++) id = `${trial.id} (${copy})`;
    taken.add(id);
    const plan = storableJson({ ...trial, id, metadata: { ...trial.metadata, experiment } });
    // What a worker could not read back must not be stored.
    trialSchema.parse(JSON.parse(plan));
    size += plan.length;
    if (size > MOST_MEGABYTES * 1e6)
      throw new ServiceError("too_large", `These trials hold over ${MOST_MEGABYTES} MB of text. Use fewer repeats.`);
    return plan;
  });
  return `[${plans.join()}]`;
}
