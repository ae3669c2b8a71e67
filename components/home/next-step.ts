import { plural } from "@/lib/display";
import { datasetPath, experimentPath, withQuery } from "@/lib/paths";
import { hasRole, type Role } from "@/lib/roles";
import type { HomeDataset } from "@/lib/server/analytics/home/get";

export interface Step {
  text: string;
  href: string;
}

/** The one thing that this reader would best do next with a dataset. It is always something that their role allows. */
export function nextStep(dataset: HomeDataset, reader: { role: Role }): Step {
  const { id, status, rates, audits, report } = dataset;
  const here = (text: string, path = "") => ({ text, href: datasetPath(id) + path });
  const canEdit = hasRole(reader, "editor");
  const canReview = hasRole(reader, "reviewer");
  const reading = audits.find(({ mine }) => mine > 0);
  if (reading && canReview) return { text: "Read for the audit", href: `/audits/${reading.id}/read` };
  if (dataset.busy) return here("Watch the progress");
  if (dataset.experiment?.why) return { text: "See why it stopped", href: experimentPath(dataset.experiment.id) };
  if (status === "failed") return here("See what failed");
  if (status === "empty") return here(canEdit ? "Add files" : "Open it");
  if (rates.classified === 0) return here("See why it has no rates");
  const editing = canEdit && editorsStep(dataset);
  if (editing) return editing;
  if (canReview && !canEdit && dataset.unjudged > 0) return here("Triage the flags", "/triage");
  return report ? { text: "Read the report", href: `/reports/${report.id}` } : here("Read the findings");
}

function editorsStep({ id, disputes, audits, report, hidden }: HomeDataset): Step | undefined {
  if (disputes > 0) return { text: `Settle ${plural(disputes, "dispute")}`, href: `${datasetPath(id)}/disputes` };
  const open = audits.find(({ isOpen }) => isOpen);
  if (open) return { text: "Follow the audit", href: `/audits/${open.id}` };
  // Nobody can report on, or draw from, conversations that are hidden from them.
  if (hidden > 0) return undefined;
  if (!report) return { text: "Make a report", href: withQuery("/reports/new", { datasets: id }) };
  if (report.isStale) return { text: "Refresh the report", href: `/reports/${report.id}` };
  if (audits.every(({ readAt }) => !readAt))
    return { text: "Check it with an audit", href: withQuery("/audits/new", { datasets: id }) };
  return undefined;
}
