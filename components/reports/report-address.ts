import type { Query } from "@/lib/paths";
import { withQuery } from "@/lib/paths";
import { isReportFilter } from "@/lib/report/spec";
import type { ReportDetail } from "@/lib/server/analytics/reports/get";

const CHOICES = ["primary", "by", "within", "baseline", "contrast", "scenario", "outcome"] as const;
/** An address drops empty values, so "no key" needs a spelling. */
export const NO_KEY = "-";

/** The form's choices, as they stand in its address. */
export function requestInAddress(query: Record<string, string | undefined>) {
  const filters = Object.entries(query).filter(
    (pair): pair is [string, string] => isReportFilter(pair[0]) && pair[1] !== undefined,
  );
  return {
    ...Object.fromEntries(CHOICES.map((key) => [key, query[key] === NO_KEY ? "" : query[key]])),
    datasetIds: query.datasets?.split(",") ?? [],
    labels: query.labels?.split(","),
    filters: Object.fromEntries(filters),
  };
}

export function settingsPath({ id, sources, data: { spec } }: ReportDetail): string {
  const choices: Query = Object.fromEntries(CHOICES.map((key) => [key, spec[key] || NO_KEY]));
  const datasets = sources.map((source) => source.datasetId).join();
  return withQuery("/reports/new", { report: id, datasets, labels: spec.labels.join(), ...choices, ...spec.filters });
}

/** An audit draws whole conversations, so a comparison of agents is audited by the conversations' models or not grouped. */
export function auditPath({ sources, data: { spec } }: ReportDetail): string {
  const by = spec.by === "model" ? "models" : spec.by === "role" ? "none" : spec.by;
  const datasets = sources.map((source) => source.datasetId).join();
  return withQuery("/audits/new", {
    datasets,
    labels: spec.primary,
    by,
    baseline: spec.baseline,
    contrast: spec.contrast,
    ...spec.filters,
  });
}
