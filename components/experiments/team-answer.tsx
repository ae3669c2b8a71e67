import Link from "next/link";
import { EstimateText } from "@/components/ui/estimate-text";
import { Section, TableScroll } from "@/components/ui/section";
import { count, points } from "@/lib/display";
import { MIXED_IS, seedsCounted, teamNotes, teamVerdict } from "@/lib/experiment/team-words";
import type { TeamComparison, TeamMeasure } from "@/lib/experiment/teams";
import { datasetPath } from "@/lib/paths";

interface Props {
  comparisons: TeamComparison[];
  datasetId: string;
  /** Until then, a finding could come and go as conversations land. */
  isDone: boolean;
}

export function TeamAnswer({ comparisons, datasetId, isDone }: Props) {
  return comparisons.map((comparison) => {
    const { protocol, mixed, measures } = comparison;
    const linkTo = (team: string) => datasetPath(datasetId, { "meta.models": team, "meta.protocol": protocol });
    return (
      <Section
        key={`${protocol} ${mixed}`}
        title={comparisons.length > 1 ? `One model or a mix, under ${protocol}` : "One model or a mix"}
        note={teamNotes(comparison).join(" ")}
      >
        {measures.map((measure) => (
          <div key={measure.measure} className="max-w-4xl space-y-1 pt-2">
            <p className="wrap-anywhere">
              <b className="font-semibold">{measure.name}.</b>{" "}
              {isDone ? teamVerdict(measure) : "These are the rates so far."}
            </p>
            <TeamTable measure={measure} title={`${measure.name}, ${mixed}, ${protocol}`} {...{ linkTo, isDone }} />
            <p className="text-muted text-xs">{seedsCounted(measure)}</p>
          </div>
        ))}
      </Section>
    );
  });
}

interface TableProps {
  measure: TeamMeasure;
  title: string;
  linkTo: (team: string) => string;
  isDone: boolean;
}

function TeamTable({ measure: { seeds, mixed, singles }, title, linkTo, isDone }: TableProps) {
  const cells = ({ team, hits, rate }: TeamMeasure["mixed"], name: string) => (
    <>
      <th scope="row" className="wrap-anywhere">
        <Link prefetch={false} href={linkTo(team)} className="link">
          {name}
        </Link>
      </th>
      <td>
        {count(hits)} of {count(seeds)}
      </td>
      <td>
        <EstimateText estimate={rate} />
      </td>
    </>
  );
  return (
    <TableScroll label={title}>
      <table className="data-table min-w-2xl table-fixed">
        <thead>
          <tr>
            <th className="w-1/4">Team</th>
            <th className="w-24">Seeds</th>
            <th>Rate</th>
            <th>Mixed less this, in points</th>
            <th>Finding</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            {cells(mixed, mixed.team)}
            <td colSpan={2} />
          </tr>
          {singles.map((single) => (
            <tr key={single.team}>
              {cells(single, `${single.team} alone`)}
              <td>
                <EstimateText estimate={single.difference} format={points} />
              </td>
              <td>{isDone ? MIXED_IS[single.mixedIs] : "Not finished"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </TableScroll>
  );
}
