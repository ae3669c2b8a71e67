import { TableScroll } from "@/components/ui/section";
import { plural } from "@/lib/display";
import type { LabelQuality } from "@/lib/server/analytics/quality/get";

const SOURCES = [
  ["audit", "Blind audits"],
  ["triage", "Triage"],
] as const;

/** With no disagreement to expect by chance, neither measure is defined. */
const figure = (value: number | null) => value?.toFixed(2) ?? "None: every answer was the same";

export function AgreementTable({ name, agreement }: { name: string } & Pick<LabelQuality, "agreement">) {
  if (!agreement.audit && !agreement.triage)
    return (
      <p className="text-muted">
        No turn has a yes or no from two reviewers yet. An audit gives a fifth of its sample to two.
      </p>
    );
  return (
    <TableScroll label={`Agreement among reviewers: ${name}`}>
      <table className="data-table">
        <thead>
          <tr>
            <th>Verdicts from</th>
            <th>Krippendorff's alpha</th>
            <th>Cohen's kappa</th>
          </tr>
        </thead>
        <tbody className="align-top">
          {SOURCES.map(([source, name]) => {
            const row = agreement[source];
            return (
              row && (
                <tr key={source}>
                  <th>
                    {name}
                    <p className="font-normal text-muted text-xs">
                      {plural(row.turns, "turn")} in {plural(row.conversations, "conversation")}
                    </p>
                  </th>
                  <td>
                    {figure(row.alpha)}
                    {row.alpha !== null && (
                      <p className="text-muted text-xs">
                        {row.interval
                          ? `${figure(row.interval.low)} to ${figure(row.interval.high)}`
                          : "too few for an interval"}
                      </p>
                    )}
                  </td>
                  <td>
                    {row.pairs.map(({ key, names, turns, kappa }) => (
                      <p key={key}>
                        {figure(kappa)}{" "}
                        <span className="text-muted text-xs">
                          {names}, {plural(turns, "turn")}
                        </span>
                      </p>
                    ))}
                  </td>
                </tr>
              )
            );
          })}
        </tbody>
      </table>
    </TableScroll>
  );
}
