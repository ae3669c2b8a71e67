import { sum } from "d3-array";
import { describeScorers } from "@/lib/classify/scored-by";
import { clip, count, plural } from "@/lib/display";
import { isProvisional } from "@/lib/report/answer";
import type { ReportData } from "@/lib/report/build";
import type { Table } from "@/lib/report/compare";
import { nameIn } from "@/lib/report/definitions";
import { describeNotBlind } from "@/lib/review/audit-words";
import { Grid, groupHeading, Part } from "./parts";

const HEADINGS = ["Classified", "Not classified", "Failed", "Audited", "Unsure", "Disputed", "Triaged flags"];

export function Trust({ data }: { data: ReportData }) {
  const { provenance, coverage, spec, agreement } = data;
  if (provenance.kind === "reference") {
    return (
      <Part title="How far to trust it">
        <p>These numbers count the labels that came with the files. They are as good as those labels.</p>
      </Part>
    );
  }
  const table = data.tables[0] as Table;
  const classifiers = new Set(
    provenance.sources.map(
      ({ classifier, version, thresholds }) =>
        `${classifier} ${version}, at a threshold of ${thresholds[spec.primary]}`,
    ),
  );
  return (
    <Part
      title="How far to trust it"
      note={`For ${nameIn(data, spec.primary).toLowerCase()}. Flags are from ${[...classifiers].join(", and ")}. Triage changes no rate.`}
    >
      <p>
        {standing(data, table)}{" "}
        {agreement?.alpha != null &&
          `Auditors who read the same ${plural(agreement.conversations, "conversation")} agree with a Krippendorff's alpha of ${agreement.alpha.toFixed(2)}${agreement.interval ? ` (${agreement.interval.low.toFixed(2)} to ${agreement.interval.high.toFixed(2)})` : ""}.`}
      </p>
      {provenance.sources.map(
        ({ name, scoredBy }) =>
          scoredBy && (
            <p key={name}>
              {provenance.sources.length > 1 && `${name}: `}
              {describeScorers(scoredBy)} The two make different mistakes.
            </p>
          ),
      )}
      <Grid name="What was checked" headings={[groupHeading(data), ...HEADINGS]}>
        {coverage.map(({ group, unclassified, failed, triage }) => {
          const { conversations = 0, audit } = table.rows.find((row) => row.group === group) ?? {};
          return (
            <tr key={group}>
              <th>{clip(group, 60)}</th>
              {[conversations, unclassified, failed, audit?.audited, audit?.unsure, audit?.disputed].map(
                (value, place) => (
                  <td key={HEADINGS[place]}>{count(value ?? 0)}</td>
                ),
              )}
              <td className="r-whole">
                {count(triage.confirmed)} confirmed, {count(triage.rejected)} rejected
              </td>
            </tr>
          );
        })}
      </Grid>
    </Part>
  );
}

function standing(data: ReportData, table: Table): string {
  if (table.rows.every(({ audit }) => audit.audited === 0)) {
    return "No audit has checked these rates. A classifier both misses failures and raises false alarms, and the intervals do not allow for either.";
  }
  const found = (side: "ofFlagged" | "ofUnflagged") =>
    `${count(sum(table.rows, ({ audit }) => audit[side].positive))} of ${count(sum(table.rows, ({ audit }) => audit[side].audited))}`;
  const lacking = table.rows.filter((row) => row.rate && !row.corrected).map((row) => clip(row.group, 60));
  return [
    "A corrected rate weighs what people found in a random sample of flagged and unflagged conversations. Unsure and disputed ones are left out.",
    `They found the failure in ${found("ofFlagged")} flagged conversations, and in ${found("ofUnflagged")} unflagged ones.`,
    data.provenance.notBlind && describeNotBlind(data.provenance.notBlind),
    lacking.length > 0 && `There is none for ${lacking.join(", ")}, where some kinds of conversation were not audited.`,
    isProvisional(data, table) &&
      "The audit is unfinished, was closed early or has open disputes, so its figures are provisional.",
  ]
    .filter(Boolean)
    .join(" ");
}
