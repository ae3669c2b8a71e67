import type { z } from "zod";
import type { reportRequestSchema } from "@/lib/api/routes/reports";
import { inCatalogueOrder } from "@/lib/labels/catalogue";
import { Census } from "@/lib/report/census";
import { resolveSpec, SpecError } from "@/lib/report/resolve";
import { chooseKeys } from "@/lib/report/spec";
import { countConversations } from "@/lib/report/summary";
import type { Actor } from "../../access/actor";
import { type FinishedDataset, finishedDatasets } from "../../datasets/finished";
import { db } from "../../db/client";
import { ServiceError } from "../../errors";
import { definedDifferently } from "../../labels/definitions";
import { datasetFacets } from "../../query/facets";
import { freezeDatasets, NOW } from "../../query/frozen";
import { keptFacets } from "../overview/facets";
import { AuditPlaces } from "./audit-places";
import { type Source, type SourcedSummary, scanSummaries } from "./summaries";

export type ReportRequest = z.infer<typeof reportRequestSchema>;

/** Reads the datasets, and fills in every choice that the request leaves open. */
export async function gatherReport(actor: Actor, { datasetIds, ...choices }: ReportRequest, { toSave = false } = {}) {
  const datasets = await finishedDatasets(actor, datasetIds);
  const facets = await facetsOf(actor, datasets);
  const scored = inCatalogueOrder(Object.keys(datasets[0]?.run.thresholds ?? {})).filter((label) =>
    datasets.every(({ run }) => label in run.thresholds),
  );
  const unknown = [...(choices.labels ?? []), choices.primary].find(
    (label) => label !== undefined && !scored.includes(label),
  );
  if (unknown !== undefined)
    throw new ServiceError("invalid", `These runs did not score "${unknown}". They scored ${scored.join(", ")}.`);

  const keys = chooseKeys(choices, facets.metadata, datasets.length);
  const sources = sourcesOf(datasets, toSave ? await freezeDatasets(datasets.map(({ scope }) => scope)) : NOW);
  const labels = inCatalogueOrder(choices.labels ?? scored);
  const audits = await AuditPlaces.find(actor, toSave ? sources : [], { ...keys, labels });
  const census = new Census<SourcedSummary>(keys.by);
  for await (const stretch of scanSummaries(actor, sources, keys)) {
    await audits.place(stretch);
    census.add(stretch.summaries);
  }
  const redefined = await definedDifferently(
    actor,
    sources.map(({ runId }) => runId),
  );
  try {
    const { spec, groups } = resolveSpec(choices, keys, labels, census.kinds);
    return {
      datasets,
      facets,
      scored,
      sources,
      census,
      audits,
      spec,
      groups,
      comparable: (await wereScoredAlike(datasets)) && !redefined.some((id) => spec.labels.includes(id)),
    };
  } catch (error) {
    throw error instanceof SpecError ? new ServiceError("invalid", error.message) : error;
  }
}

export type ReportPlan = Awaited<ReturnType<typeof planReport>>;

/** What the form for a report shows. */
export async function planReport(actor: Actor, request: ReportRequest) {
  const { facets, scored, spec, groups, comparable, census, datasets } = await gatherReport(actor, request);
  return {
    facets,
    scored,
    spec,
    groups,
    comparable,
    conversations: countConversations(census.kinds),
    classifier: datasets[0]?.run.classifier,
  };
}

function facetsOf(actor: Actor, datasets: FinishedDataset[]) {
  const [only, ...others] = datasets;
  return only && others.length === 0
    ? keptFacets(actor, only)
    : datasetFacets(actor, ...datasets.map(({ scope }) => scope));
}

function sourcesOf(datasets: FinishedDataset[], lastPosition: number): Source[] {
  return datasets.map(({ name, scope }, place) => {
    // Two datasets with one name must not merge into one group.
    const namesakes = datasets.slice(0, place).filter((other) => other.name === name).length;
    return { ...scope, name: namesakes > 0 ? `${name} (${namesakes + 1})` : name, lastPosition };
  });
}

async function wereScoredAlike(datasets: FinishedDataset[]): Promise<boolean> {
  const setups = await db().$queryRaw<unknown[]>`
    SELECT 1 FROM "Run" WHERE id = ANY(${datasets.map(({ run }) => run.id)}) GROUP BY classifier, version, profile, thresholds`;
  return setups.length === 1;
}
