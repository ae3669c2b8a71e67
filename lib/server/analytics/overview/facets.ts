import type { Actor } from "../../access/actor";
import type { DatasetDetail } from "../../datasets/get";
import { datasetFacets, type Facets } from "../../query/facets";
import { NO_FILTER } from "../../query/selection";
import { SummaryStore } from "./store";

const facets = new SummaryStore((actor, selection) => datasetFacets(actor, selection), "facets");

/** They are the whole dataset's, so that a filter can be changed. */
export function keptFacets(actor: Actor, dataset: DatasetDetail): Promise<Facets> {
  return facets.get(actor, dataset, NO_FILTER);
}
