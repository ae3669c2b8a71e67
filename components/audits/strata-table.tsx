import { clip, count, percent } from "@/lib/display";
import type { Stratum } from "@/lib/review/audit-plan";

export function StrataTable({ strata }: { strata: (Stratum & { read?: number; counted?: number })[] }) {
  const started = strata.some(({ read }) => read !== undefined);
  const someLeftOut = strata.some(({ read, counted }) => read !== counted);
  return (
    <table className="data-table">
      <thead>
        <tr>
          <th>Stratum</th>
          <th className="text-right">Size</th>
          <th className="text-right">Drawn</th>
          <th className="text-right">Share drawn</th>
          {started && <th className="text-right">Read</th>}
          {someLeftOut && <th className="text-right">Counted</th>}
        </tr>
      </thead>
      <tbody>
        {strata.map(({ group, flagged, population, drawn, read, counted }) => (
          <tr key={`${group} ${flagged}`}>
            <td className="wrap-anywhere">
              {clip(group, 60)}, <span className="text-muted">{flagged ? "flagged" : "not flagged"}</span>
            </td>
            <td className="text-right">{count(population)}</td>
            <td className="text-right">{count(drawn)}</td>
            <td className="text-right text-muted">{percent(drawn / population)}</td>
            {started && <td className="text-right">{count(read ?? 0)}</td>}
            {someLeftOut && <td className="text-right">{count(counted ?? 0)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
