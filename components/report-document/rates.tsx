import { capital, clip, points } from "@/lib/display";
import { conclusion } from "@/lib/report/answer";
import type { Table } from "@/lib/report/compare";
import { nameIn } from "@/lib/report/definitions";
import { describeReviewed } from "@/lib/report/reviewed";
import { NOT_A_CORRECTED_RATE } from "@/lib/review/verdict";
import { groupKeyName } from "@/lib/transcript/grouping";
import type { View } from "./parts";
import { Grid, groupHeading, Interval, LabelName, Part, Share, verbOf } from "./parts";

export function Rates({ view }: { view: View }) {
  const { spec, tables, provenance, reviewed } = view.data;
  const primary = tables.filter((table) => table.label === spec.primary);
  const others = tables.filter((table) => table.label !== spec.primary);
  const occurs = (label: string) =>
    reviewed.some((row) => row.label === label) ||
    others.some((table) => table.label === label && table.rows.some((row) => row.flagged > 0 || row.corrected));
  const absent = spec.labels.filter((label) => label !== spec.primary && !occurs(label));
  const compares = tables.some((table) => table.rows.some((row) => row.difference));
  const notes = [
    "Shares of classified conversations, with 95% ranges.",
    compares &&
      `Differences are in percentage points from ${clip(spec.baseline, 60)}. Conclusions after the first allow for the many comparisons made.`,
    !provenance.comparable && "The datasets were scored apart, so their rates cannot be compared.",
  ];
  return (
    <Part title="How often" note={notes.filter(Boolean).join(" ")}>
      <RateTable
        view={view}
        tables={[...primary, ...others.filter((table) => occurs(table.label))]}
        compares={compares}
      />
      {reviewed.length > 0 && <p className="r-note">{NOT_A_CORRECTED_RATE}</p>}
      {absent.length > 0 && (
        <p className="r-note">
          Never {verbOf(view.data)}: {absent.map((id) => nameIn(view.data, id)).join(", ")}.
        </p>
      )}
    </Part>
  );
}

function RateTable({ view, tables, compares }: { view: View; tables: Table[]; compares: boolean }) {
  const { data } = view;
  const corrects = tables.some((table) => table.rows.some((row) => row.corrected));
  const hasLevels = data.spec.within !== "none";
  const headings = [
    "Label",
    hasLevels && capital(groupKeyName(data.spec.within)),
    groupHeading(data),
    `Conversations ${verbOf(data)}`,
    "Rate",
    corrects && "Corrected by audit",
    compares && "Difference",
    compares && "Conclusion",
  ];
  return (
    <Grid name="Rates by group" headings={headings}>
      {tables.flatMap((table) =>
        table.rows.map((row, place) => {
          const { label, level, rows } = table;
          const { group, difference } = row;
          const reviewed = describeReviewed(data.reviewed, table, group);
          return (
            <tr key={JSON.stringify([label, level, group])}>
              {place === 0 && (
                <th rowSpan={rows.length}>
                  <LabelName name={nameIn(view.data, label)} label={label} />
                </th>
              )}
              {place === 0 && hasLevels && <th rowSpan={rows.length}>{clip(level ?? "All", 60)}</th>}
              <td>{clip(group, 60)}</td>
              <td>
                <Share view={view} of={row} mark={{ label, group, level: level ?? undefined }} />
              </td>
              <td>
                <Interval of={row.rate} />
                {reviewed && <p className="r-note">{reviewed}</p>}
              </td>
              {corrects && (
                <td>
                  <Interval of={row.corrected} />
                </td>
              )}
              {compares && (
                <>
                  <td>
                    {difference && <Interval of={difference.corrected ?? difference.raw} format={points} />}
                    {difference?.corrected && (
                      <p className="r-note r-whole">in flags, {points(difference.raw.value)}</p>
                    )}
                  </td>
                  <td className={difference?.direction === "unclear" ? "r-muted" : undefined}>
                    {difference && conclusion(data, table, difference)}
                  </td>
                </>
              )}
            </tr>
          );
        }),
      )}
    </Grid>
  );
}
