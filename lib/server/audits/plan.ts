import { sum } from "d3-array";
import type { z } from "zod";
import type { auditPlanSchema } from "@/lib/api/routes/audits";
import { inCatalogueOrder } from "@/lib/labels/catalogue";
import { withoutIdleZone } from "@/lib/report/spec";
import { hasRole } from "@/lib/roles";
import { likelyGroupKey } from "@/lib/transcript/grouping";
import type { Actor } from "../access/actor";
import { finishedDatasets } from "../datasets/finished";
import { withoutRetired } from "../labels/list";
import { listMembers } from "../members/list";
import { datasetFacets } from "../query/facets";
import { NOW } from "../query/frozen";
import { countPopulations } from "./population";
import { countSeen } from "./reviewers";

export type AuditPlan = Awaited<ReturnType<typeof planAudit>>;

/** What an editor needs in order to size an audit, with defaults for the choices not yet made. */
export async function planAudit(actor: Actor, { datasetIds, ...chosen }: z.infer<typeof auditPlanSchema>) {
  const datasets = await finishedDatasets(actor, datasetIds);
  const scopes = datasets.map(({ scope }) => ({ ...scope, lastPosition: NOW }));
  const { metadata } = await datasetFacets(actor, ...scopes);
  const scored = await withoutRetired(
    actor,
    inCatalogueOrder(datasets.flatMap((dataset) => Object.keys(dataset.run.thresholds))),
  );
  const design = {
    labels: chosen.labels ? await withoutRetired(actor, chosen.labels) : scored.slice(0, 4),
    groupBy: chosen.groupBy ?? likelyGroupKey(metadata, datasets.length),
    filters: withoutIdleZone(chosen.filters),
  };
  const populations = await countPopulations(actor, scopes, design);
  const seen = await countSeen(datasetIds);
  return {
    ...design,
    datasets: datasets.map(({ id, name }) => ({ id, name })),
    scored,
    metadata,
    populations,
    meanTurns: sum(populations, (row) => row.turns) / sum(populations, (row) => row.population),
    reviewers: (await listMembers(actor))
      .filter((member) => hasRole(member, "reviewer"))
      .map((member) => ({ ...member, seen: seen.get(member.id) ?? 0 })),
  };
}
