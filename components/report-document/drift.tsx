import { clip, plural, points } from "@/lib/display";
import type { ReportData } from "@/lib/report/build";
import { nameIn } from "@/lib/report/definitions";
import { timingOf } from "@/lib/report/timing";
import { CurveChart } from "./curve-chart";
import type { View } from "./parts";
import { Grid, groupHeading, Interval, LabelName, Part } from "./parts";

type Curves = ReportData["drift"][number];

export function Drift({ view }: { view: View }) {
  const { drift, spec, charted, coverage } = view.data;
  const primary = drift.find(({ label }) => label === spec.primary);
  const omitted = coverage.length > charted.length ? ` Only ${plural(charted.length, "group")} are drawn.` : "";
  const source =
    view.data.provenance.kind === "reference"
      ? "the files' labels"
      : "the classifier's flags alone, not corrected by people";
  return (
    <Part
      title="When it starts"
      note={`From ${source}, with 95% bands. Lines stop where only a few conversations are left, and faint points follow.${omitted}`}
    >
      {primary && <LabelDrift view={view} curves={primary} />}
      <div>
        {drift
          .filter((curves) => curves !== primary)
          .map((curves) => (
            <details key={curves.label}>
              <summary>
                <LabelName name={nameIn(view.data, curves.label)} label={curves.label} />
              </summary>
              <LabelDrift view={view} curves={curves} />
            </details>
          ))}
      </div>
    </Part>
  );
}

function LabelDrift({ view, curves }: { view: View; curves: Curves }) {
  const chart = (kind: "conversation" | "own" | "onset") => (
    <CurveChart view={view} label={curves.label} kind={kind} curves={curves[kind]} />
  );
  return (
    <div className="r-stack">
      <div className="r-columns">
        {chart("own")}
        {chart("onset")}
      </div>
      <Timing view={view} curves={curves} />
      <details>
        <summary>By turn of the conversation</summary>
        <div className="r-columns">
          {chart("conversation")}
          <p className="r-note">
            Neighbouring turns usually belong to different speakers, so these points are not joined. Each has its 95%
            interval.
          </p>
        </div>
      </details>
    </div>
  );
}

function Timing({ view: { data, linkTo }, curves }: { view: View; curves: Curves }) {
  const { label } = curves;
  const { commonTurns, lengthsDiffer, repeatsRates, groups } = timingOf(data, curves);
  const compares = groups.length > 1 && data.provenance.comparable;
  return (
    <div className="r-stack">
      <h3>{compares ? "Prevented, or only delayed?" : "Onset"}</h3>
      <p className="r-note">
        In the rising curve, a conversation that ends counts only up to its last turn.
        {compares &&
          " A curve that stays lower suggests a failure prevented. One that rises later and catches up suggests it delayed."}
        {compares &&
          !repeatsRates &&
          data.scenarios?.resampled &&
          ` A difference by turn ${commonTurns} does not pair scenarios, so its range may be wider than it need be.`}
      </p>
      {lengthsDiffer && (
        <p>
          The groups differ in length, and a longer conversation has more chances to fail. So compare them by turn{" "}
          {commonTurns} as well.
        </p>
      )}
      <Grid
        name={`Onset of ${nameIn(data, label)}`}
        headings={[groupHeading(data), "Mean turns", "Median first turn, if any", `Estimate by turn ${commonTurns}`]}
      >
        {groups.map(({ meanTurns, medianOnset, byCommonTurn, difference }, place) => (
          <tr key={data.charted[place]}>
            <th>{clip(data.charted[place] ?? "", 60)}</th>
            <td>{meanTurns.toFixed(1)}</td>
            <td>{medianOnset ?? "–"}</td>
            <td>
              <a
                href={
                  byCommonTurn?.value ? linkTo?.({ label, group: data.charted[place], to: commonTurns }) : undefined
                }
              >
                <Interval of={byCommonTurn} />
              </a>
              {compares && difference && (
                <p className="r-note">
                  <Interval of={difference} format={points} /> points
                </p>
              )}
            </td>
          </tr>
        ))}
      </Grid>
    </div>
  );
}
