import { sort } from "d3-array";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { inCatalogueOrder } from "@/lib/labels/catalogue";
import type { Actor } from "../../access/actor";
import { type DatasetDetail, scopeOf } from "../../datasets/get";
import { searchOnce } from "../../query/found";
import { isUnfiltered, NO_FILTER } from "../../query/selection";
import { ratesOf, readTally } from "../../query/tallies";
import { flaggedRates } from "./counts";
import { keptFacets } from "./facets";
import { countReviews } from "./reviews";
import { SummaryStore } from "./store";

const COMMONEST = 6;

export type DatasetRates = Awaited<ReturnType<typeof datasetRates>>;

const counts = new SummaryStore((actor, selection) => flaggedRates(actor, selection, selection.query));

/** Each label's rate and review counts under a filter. */
export async function datasetRates(actor: Actor, dataset: DatasetDetail, query: ConversationQuery = NO_FILTER) {
  const { classified, flagged, flags } =
    isUnfiltered(query) && dataset.hidden === 0
      ? ratesOf(await readTally(actor, scopeOf(dataset)))
      : await counts.get(actor, dataset, query);
  const selection = { ...scopeOf(dataset), query, found: await searchOnce(actor, dataset, query) };
  // The counts are kept between requests, so whatever a verdict can change is worked out here.
  const { statuses, added, ofLabel } = await countReviews(actor, selection, flags);
  const labels = inCatalogueOrder([
    ...new Set([...Object.keys(dataset.run?.thresholds ?? {}), ...Object.keys(flagged)]),
  ]);
  const commonest = sort(labels, (label) => -(flagged[label] ?? 0)).filter((label) => flagged[label]);
  return {
    classified,
    labels: labels.map((label) => ({ label, flagged: flagged[label] ?? 0, reviewed: ofLabel(label) })),
    charted: inCatalogueOrder(commonest.slice(0, COMMONEST)),
    facets: await keptFacets(actor, dataset),
    statuses,
    added,
  };
}
