import { findLabel } from "@/lib/labels/catalogue";
import type { ReportData } from "@/lib/report/build";
import { definitionRemarks, nameIn } from "@/lib/report/definitions";

/** What the report's main label means, and each of the workspace's own, as they were defined for these flags. */
export function Definitions({ data }: { data: ReportData }) {
  const { primary } = data.spec;
  const { labels = [], definition = findLabel(primary)?.definition } = data.provenance;
  return (
    <>
      {!labels.some(({ id }) => id === primary) && (
        <p className="r-note">
          <b>{nameIn(data, primary)}:</b> {definition}
        </p>
      )}
      {labels.map((label) => (
        <p key={`${label.id} ${label.version}`} className="r-note">
          <b>
            {label.name}, version {label.version}:
          </b>{" "}
          {label.definition} <b>{definitionRemarks(label, labels)}</b>
        </p>
      ))}
    </>
  );
}
