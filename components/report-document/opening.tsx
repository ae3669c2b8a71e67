import type { ReactNode } from "react";
import { cautionsOf } from "@/lib/report/cautions";
import { contrastsOf } from "@/lib/report/contrasts";
import { nameIn } from "@/lib/report/definitions";
import { headlineOf } from "@/lib/report/headline";
import { Definitions } from "./definitions";
import { DifferenceChart } from "./difference-chart";
import { IntervalChart } from "./interval-chart";
import type { View } from "./parts";
import { Trust } from "./trust";

/** The answer, one picture of it, and how far to trust it. */
export function Opening({
  view,
  morePoints = [],
  underAnswer,
  underCautions,
  nextStep,
}: {
  view: View;
  morePoints?: string[];
  underAnswer?: ReactNode;
  underCautions?: ReactNode;
  nextStep?: ReactNode;
}) {
  const { data } = view;
  const { verdict, numbers, ...headline } = headlineOf(data);
  const points = [...morePoints, ...headline.points];
  const contrasts = contrastsOf(data);
  const cautions = cautionsOf(data);
  const rates = (data.tables[0]?.rows ?? []).map((row) => ({ ...row, name: row.group, mark: { group: row.group } }));
  return (
    <>
      <section className="r-answer r-stack" aria-label="Answer">
        <p className="r-sentence">{verdict}</p>
        <p className="r-numbers">{numbers}</p>
        {points.length > 0 && (
          <ul className="r-numbers">
            {points.map((point) => (
              <li key={point}>{point}</li>
            ))}
          </ul>
        )}
        {cautions.length > 0 && (
          <p>
            <b>Take care:</b> {cautions.join(" ")}
          </p>
        )}
        {underCautions}
        <Definitions data={data} />
        {underAnswer}
      </section>
      <div className="r-columns r-opening">
        {contrasts.length > 0 ? (
          <DifferenceChart view={view} contrasts={contrasts} />
        ) : (
          data.provenance.comparable && (
            <IntervalChart view={view} title={nameIn(data, data.spec.primary)} rows={rates} />
          )
        )}
        <Trust data={data} nextStep={nextStep} />
      </div>
    </>
  );
}
