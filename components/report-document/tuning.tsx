import { count } from "@/lib/display";
import type { ReportData } from "@/lib/report/build";
import { nameIn } from "@/lib/report/definitions";
import { type TuningSummary, tuningSentence } from "@/lib/report/tuning";

/** Says that a report's runs were tuned, and on how much. */
export function TuningNote({ data }: { data: ReportData }) {
  const { provenance } = data;
  const tuned = provenance.sources.flatMap(({ tuning }) =>
    tuning ? [tuningSentence(tuning) + verdictsOn(data, tuning)] : [],
  );
  if (provenance.kind === "reference" || tuned.length === 0) return null;
  return (
    <p className="r-note">
      <b>Tuned classifier:</b> {[...new Set(tuned)].join(" ")}
    </p>
  );
}

function verdictsOn(data: ReportData, { labels, verdicts }: TuningSummary): string {
  if (verdicts === 0) return "";
  const said = labels[data.spec.primary];
  const name = nameIn(data, data.spec.primary).toLowerCase();
  return said
    ? ` On ${name}, it had ${count(said.yes)} yes and ${count(said.no)} no.`
    : ` It had no verdict on ${name}.`;
}
