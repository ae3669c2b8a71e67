import { describeScorers } from "@/lib/classify/scored-by";
import { clip, count, plural } from "@/lib/display";
import { formalAnswer } from "@/lib/report/answer";
import type { ReportData } from "@/lib/report/build";
import type { Table } from "@/lib/report/compare";
import { isAboutMix } from "@/lib/report/mix";
import { Grid, groupHeading, Part } from "./parts";
import { TuningNote } from "./tuning";

const HEADINGS = ["Classified", "Not classified", "Failed", "Audited", "Unsure", "Disputed", "Triaged flags"];

/** The one place for the names of methods and the versions of classifiers. */
export function Method({ data }: { data: ReportData }) {
  const { sentence, detail } = formalAnswer(data);
  return (
    <Part title="How this was measured">
      {Object.entries({ Result: [sentence, detail], ...methodsOf(data) }).map(
        ([name, parts]) =>
          parts.some(Boolean) && (
            <p key={name} className="r-note">
              <b>{name}:</b> {parts.filter(Boolean).join(" ")}
            </p>
          ),
      )}
      <TuningNote data={data} />
      {data.provenance.kind === "classifier" && <Coverage data={data} />}
    </Part>
  );
}

function methodsOf({ provenance, spec, scenarios, tables, agreement, standout }: ReportData) {
  const rows = tables.flatMap((table) => table.rows);
  const compares = rows.some((row) => row.difference);
  const classifiers = new Set(
    provenance.sources.map(
      ({ classifier, version, thresholds }) =>
        `${classifier} ${version}, at a threshold of ${thresholds[spec.primary]}`,
    ),
  );
  return {
    Labels: [
      provenance.kind === "reference"
        ? "They came with the files."
        : `Flags are from ${[...classifiers].join(", and ")}. Triage changes no rate.`,
      ...provenance.sources.map(
        ({ name, scoredBy }) =>
          scoredBy &&
          `${provenance.sources.length > 1 ? `${name}: ` : ""}${describeScorers(scoredBy)} The two make different mistakes.`,
      ),
    ],
    Rates: [
      "A conversation counts once if any of its turns has the label. Ranges are 95% Wilson intervals.",
      scenarios?.resampled &&
        `They allow for ${plural(scenarios.count, "scenario")} that repeat (${spec.scenario}), paired where groups share them.`,
      "The share that has drifted by a turn is a Kaplan–Meier estimate, which allows for conversations that end sooner.",
    ],
    Differences: [
      compares &&
        `Ranges are Newcombe intervals. ${primaryTest(spec)} All others share a Holm adjustment, so one can be put down to chance although its range leaves out zero. A size that “would settle it” finds the difference four times in five, if the true rates are those seen.`,
    ],
    Models: [
      standout &&
        "Each model was compared with the others in the same role, by flags alone, with a Bonferroni adjustment. The gap must also hold within the groups. It is an association, and need not be the model's doing.",
    ],
    Audit: [
      rows.some((row) => row.corrected) &&
        "A corrected rate weighs what people found in a random sample of flagged and unflagged conversations. Unsure and disputed ones are left out.",
      agreement?.alpha != null &&
        `Auditors who read the same ${plural(agreement.conversations, "conversation")} agree with a Krippendorff's alpha of ${agreement.alpha.toFixed(2)}${agreement.interval ? ` (${agreement.interval.low.toFixed(2)} to ${agreement.interval.high.toFixed(2)})` : ""}.`,
    ],
  };
}

function Coverage({ data }: { data: ReportData }) {
  const { rows } = data.tables[0] as Table;
  return (
    <Grid name="What was checked" headings={[groupHeading(data), ...HEADINGS]}>
      {data.coverage.map(({ group, unclassified, failed, triage }) => {
        const { conversations = 0, audit } = rows.find((row) => row.group === group) ?? {};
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
  );
}

function primaryTest(spec: ReportData["spec"]): string {
  return isAboutMix(spec)
    ? "The mixed team's comparisons on the main label come first, and are tested at 5%."
    : `The comparison of ${clip(spec.contrast, 60)} with ${clip(spec.baseline, 60)} on the main label is tested at 5%.`;
}
