import { CLASSIFIERS, DEFAULT_CLASSIFIER, isFree } from "@/lib/classify/registry";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { type Setup, standingRunId } from "../runs/start";

/**
 * How to score replays: as the run that flagged their sources did, with its profile and thresholds. A judge costs money, so
 * the dataset's latest free run stands in for one.
 */
export async function scoringOf(datasetId: string, runId: string, label: string) {
  const freeId = await standingRunId(db(), datasetId, runId);
  const run = freeId ? await db().run.findUnique({ where: { id: freeId } }) : null;
  const setup: Setup = {
    classifier: run?.classifier ?? DEFAULT_CLASSIFIER,
    version: run?.version,
    profile: run?.profile ?? undefined,
    thresholds: run?.thresholds ?? undefined,
    tuning: run?.tuning ?? undefined,
    tunedVersionId: run?.tunedVersionId,
  };
  if (freeId === runId) return { setup, cautions: [] };
  const { inSentence } = CLASSIFIERS[isFree(setup.classifier) ? setup.classifier : DEFAULT_CLASSIFIER];
  const thresholds = readJson("Run.thresholds", run?.thresholds ?? null);
  const isScored = !thresholds || label in thresholds;
  const caution = isScored
    ? `An LLM judge made these flags. The replays are first scored by ${inSentence}, which is free and may not see the same failure.`
    : `An LLM judge made these flags, and ${inSentence} does not score their label. The replays have no rates until you ask a judge to read them.`;
  return { setup, cautions: [caution] };
}
