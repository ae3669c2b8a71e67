import { sum } from "d3-array";
import { inCatalogueOrder } from "@/lib/labels/catalogue";
import type { Actor } from "../../access/actor";
import { type DatasetDetail, scopeOf } from "../../datasets/get";
import { datasetFacets } from "../../query/facets";
import { NO_FILTER, type Selection } from "../../query/selection";
import { datasetDrift, flaggedRates } from "./counts";
import { labelExamples, standingExamples } from "./examples";
import { countReviews } from "./reviews";
import { SummaryStore } from "./store";

/** Only the commonest labels get examples and a line. */
const MOST_SHOWN = 6;

export type DatasetOverview = Awaited<ReturnType<typeof datasetOverview>>;

const store = new SummaryStore(summarise);

export async function datasetOverview(actor: Actor, dataset: DatasetDetail) {
  const summary = await store.get(actor, dataset, NO_FILTER);
  const flags = sum(summary.drift, ({ flagged }) => sum(Object.values(flagged)));
  // The summary is kept between requests, so whatever a verdict can change is worked out here.
  const { statuses, added, ofLabel } = await countReviews(actor, scopeOf(dataset), flags);
  const labels = await Promise.all(
    summary.labels.map(async (each) => ({
      ...each,
      reviewed: ofLabel(each.label),
      examples: await standingExamples(each.label, each.examples),
    })),
  );
  return { ...summary, labels, statuses, added };
}

async function summarise(actor: Actor, scope: Selection, _: void, dataset: DatasetDetail) {
  const { classified, flagged } = await flaggedRates(actor, scope);
  const shown = Object.keys(flagged)
    .sort((a, b) => (flagged[b] ?? 0) - (flagged[a] ?? 0))
    .slice(0, MOST_SHOWN);
  const labels = await Promise.all(
    inCatalogueOrder(Object.keys(dataset.run?.thresholds ?? {})).map(async (label) => ({
      label,
      flagged: flagged[label] ?? 0,
      examples: shown.includes(label) ? await labelExamples(actor, scope, label) : [],
    })),
  );
  return {
    classified,
    labels,
    charted: inCatalogueOrder(shown),
    drift: await datasetDrift(actor, scope),
    facets: await datasetFacets(actor, scope),
  };
}
