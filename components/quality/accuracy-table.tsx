import { EstimateText } from "@/components/ui/estimate-text";
import { TableScroll } from "@/components/ui/section";
import { plural } from "@/lib/display";
import type { LabelQuality } from "@/lib/server/analytics/quality/get";

export function accuracyRows({ audit, reference, triage }: LabelQuality["accuracy"]) {
  const rows = [
    { name: audit?.provisional ? "Blind audit, provisional" : "Blind audit", result: audit, seesMisses: true },
    { name: "Labels in your files", result: reference, seesMisses: true },
    { name: "Triaged flags", result: triage, seesMisses: false },
  ];
  return rows.flatMap(({ result, ...row }) => (result ? [{ ...row, ...result }] : []));
}

export function AccuracyTable({ name, accuracy }: { name: string } & Pick<LabelQuality, "accuracy">) {
  const rows = accuracyRows(accuracy);
  if (rows.length === 0)
    return (
      <p className="text-muted">
        Nothing to compare the run with yet. Triage gives precision, and an audit gives recall too.
      </p>
    );
  return (
    <TableScroll label={`Precision and recall: ${name}`}>
      <table className="data-table">
        <thead>
          <tr>
            <th>Compared with</th>
            <th>Precision</th>
            <th>Recall</th>
          </tr>
        </thead>
        <tbody className="align-top">
          {rows.map(({ name, conversations, flags, precision, recall, seesMisses }) => (
            <tr key={name}>
              <th>
                {name}
                <p className="font-normal text-muted text-xs">
                  {plural(flags, "flag")} in {plural(conversations, "conversation")}
                </p>
              </th>
              <td>
                <EstimateText estimate={precision} />
                {!seesMisses && <p className="text-muted text-xs">of those judged, not a random sample</p>}
              </td>
              <td>
                {seesMisses ? (
                  <EstimateText estimate={recall} />
                ) : (
                  <span className="text-muted text-xs">triage cannot show misses</span>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </TableScroll>
  );
}
