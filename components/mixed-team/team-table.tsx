import { groups } from "d3-array";
import Link from "next/link";
import { EstimateText } from "@/components/ui/estimate-text";
import { Section, TableScroll } from "@/components/ui/section";
import { count, points } from "@/lib/display";
import { MIXED_IS, seedsLeftOut, teamNotes } from "@/lib/experiment/team-words";
import { fromMixed, type TeamComparison, type TeamMeasure } from "@/lib/experiment/teams";
import { datasetPath } from "@/lib/paths";

/** One table for each mixed team, with a row for each measure and protocol, and a column for each team. */
export function TeamTables({ comparisons, datasetId }: { comparisons: TeamComparison[]; datasetId: string }) {
  return groups(comparisons, ({ mixed }) => mixed).map(([mixed, some]) => {
    const rows = some.flatMap(({ protocol, measures }) => measures.map((measure) => ({ protocol, measure })));
    const singles = [...new Set(rows.flatMap(({ measure }) => measure.singles.map(({ team }) => team)))];
    return (
      <Section key={mixed} title="One model or a mix" note={[...new Set(some.flatMap(teamNotes))].join(" ")}>
        <TableScroll label={`${mixed} against each model alone`}>
          <table className="data-table min-w-2xl">
            <thead>
              <tr>
                <th scope="col">Measure</th>
                <th scope="col">Mixed team, {mixed}</th>
                {singles.map((team) => (
                  <th key={team} scope="col">
                    Only {team}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {groups(rows, ({ measure }) => measure.measure)
                .flatMap(([, ofMeasure]) => ofMeasure)
                .map((row) => (
                  <Row
                    key={`${row.measure.measure} ${row.protocol}`}
                    namesProtocol={some.length > 1}
                    {...{ ...row, singles, datasetId }}
                  />
                ))}
            </tbody>
          </table>
        </TableScroll>
      </Section>
    );
  });
}

interface RowProps {
  measure: TeamMeasure;
  protocol: string;
  namesProtocol: boolean;
  singles: string[];
  datasetId: string;
}

function Row({ measure, protocol, namesProtocol, singles, datasetId }: RowProps) {
  const rateOf = ({ team, hits, rate }: TeamMeasure["mixed"]) => (
    <p>
      <EstimateText estimate={rate} />{" "}
      <Link
        prefetch={false}
        href={datasetPath(datasetId, { "meta.models": team, "meta.protocol": protocol })}
        className="link whitespace-nowrap text-xs"
      >
        {count(hits)} of {count(measure.seeds)}
      </Link>
    </p>
  );
  return (
    <tr className="align-baseline">
      <th scope="row">
        {measure.name}
        <p className="max-w-56 whitespace-normal font-normal text-muted text-xs">
          {namesProtocol && `Under ${protocol}.`} {seedsLeftOut(measure)}
        </p>
      </th>
      <td>{rateOf(measure.mixed)}</td>
      {singles.map((team) => {
        const single = measure.singles.find((each) => each.team === team);
        return (
          <td key={team}>
            {single && (
              <>
                {rateOf(single)}
                <p className="text-muted text-xs">
                  {MIXED_IS[single.mixedIs]}: <EstimateText estimate={fromMixed(single)} format={points} />
                </p>
              </>
            )}
          </td>
        );
      })}
    </tr>
  );
}
