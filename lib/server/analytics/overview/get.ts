import type { Actor } from "../../access/actor";
import type { DatasetDetail } from "../../datasets/get";
import { NO_FILTER } from "../../query/selection";
import { datasetDrift } from "./by-turn";
import { labelExamples, standingExamples } from "./examples";
import { datasetRates } from "./rates";
import { SummaryStore } from "./store";

const drifts = new SummaryStore((actor, scope) => datasetDrift(actor, scope), "drift by turn");
const candidates = new SummaryStore((actor, scope, label: string) => labelExamples(actor, scope, label), "examples");

/** The whole dataset's rates and drift, with examples of its commonest labels. */
export async function datasetOverview(actor: Actor, dataset: DatasetDetail) {
  const rates = await datasetRates(actor, dataset);
  const examplesOf = async (label: string) =>
    rates.charted.includes(label)
      ? standingExamples(label, await candidates.get(actor, dataset, NO_FILTER, label))
      : [];
  return {
    ...rates,
    labels: await Promise.all(rates.labels.map(async (each) => ({ ...each, examples: await examplesOf(each.label) }))),
    drift: await drifts.get(actor, dataset, NO_FILTER),
  };
}
