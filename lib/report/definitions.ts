import { z } from "zod";
import { labelName } from "@/lib/labels/catalogue";

/** One version of a workspace's own label, and the datasets whose flags were made with it. */
export const reportLabelSchema = z.object({
  id: z.string(),
  name: z.string(),
  version: z.int(),
  definition: z.string(),
  datasets: z.array(z.string()),
  newerVersion: z.int().optional().describe("The label's latest version, if it has since been redefined."),
  auditVersion: z.int().optional().describe("The version of an audit that is left out, since its definition differs."),
});

export type ReportLabel = z.infer<typeof reportLabelSchema>;

/** A label's name when the report was made. */
export function nameIn({ provenance }: { provenance: { labels?: ReportLabel[] } }, id: string): string {
  return provenance.labels?.find((label) => label.id === id)?.name ?? labelName(id);
}

/** What a reader must know beside one definition. `all` is every definition in the report. */
export function definitionRemarks(label: ReportLabel, all: ReportLabel[]): string {
  const isMixed = all.some((other) => other.id === label.id && other.version !== label.version);
  return [
    isMixed && `Used for ${label.datasets.join(" and ")} only. Rates under different definitions cannot be compared.`,
    label.newerVersion &&
      `A newer definition exists (version ${label.newerVersion}). These flags were not made with it.`,
    label.auditVersion && `An audit under version ${label.auditVersion} is left out, since that definition differs.`,
  ]
    .filter(Boolean)
    .join(" ");
}
