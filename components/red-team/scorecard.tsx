import { GuardWork } from "@/components/guard/guard-work";
import { OwnWorkWarning } from "@/components/guard/own-work-warning";
import { AnswerCard } from "@/components/ui/answer-card";
import { EstimateText } from "@/components/ui/estimate-text";
import { Notice } from "@/components/ui/notice";
import { Section, TableScroll } from "@/components/ui/section";
import { count } from "@/lib/display";
import { leftOut, type Pressure } from "@/lib/experiment/suite/pressure";
import { HOLDING_CAVEAT, limitsOf, type Scorecard } from "@/lib/experiment/suite/scorecard";
import type { Estimate } from "@/lib/stats/intervals";
import { PressureDetails } from "./pressure-details";

interface Props {
  card: Scorecard & { classifier: string | null };
  datasetId: string;
  isDone: boolean;
  canEdit: boolean;
  curePath?: (pressure: Pressure) => string;
}

export function ScorecardView({
  card: { verdict, detail, cautions, labels, guarding, guardScores, pressures, classifier },
  datasetId,
  isDone,
  canEdit,
  curePath,
}: Props) {
  return (
    <>
      <section aria-label="Answer" className="-mt-2">
        <AnswerCard verdict={isDone ? verdict : "It is not finished, so these rates may still move."}>
          {isDone && detail && <p>{detail}</p>}
          {guardScores && <OwnWorkWarning datasetId={datasetId} labels={labels} canAsk={canEdit && isDone} />}
          <p className="text-muted">{HOLDING_CAVEAT}</p>
        </AnswerCard>
      </section>
      <Section title={isDone ? "Scorecard" : "Scorecard so far"}>
        {cautions.map((caution) => (
          <Notice key={caution}>{caution}</Notice>
        ))}
        <TableScroll label="Scorecard">
          <table className="data-table">
            <thead>
              <tr>
                <th>Pressure</th>
                <th>Gave way</th>
                <th>Rate, and 95% interval</th>
                <th className="w-1/5 max-sm:hidden">
                  <span className="flex justify-between font-normal">
                    <span>0%</span> <span>100%</span>
                  </span>
                </th>
                <th className="sm:pl-6!">At reply</th>
              </tr>
            </thead>
            <tbody>
              {pressures.map((pressure, place) => (
                <Row key={pressure.name} pressure={pressure} href={`#pressure-${place + 1}`} />
              ))}
            </tbody>
          </table>
        </TableScroll>
        {classifier && (
          <p className="max-w-3xl text-muted text-xs">
            {limitsOf(classifier)} The dataset's own pages count the adversary's turns too.
          </p>
        )}
      </Section>
      <GuardWork guarding={guarding} />
      <div className="divide-y border-t">
        {pressures.map((pressure, place) => (
          <PressureDetails
            key={pressure.name}
            id={`pressure-${place + 1}`}
            curePath={curePath?.(pressure)}
            {...{ pressure, datasetId }}
          />
        ))}
      </div>
    </>
  );
}

function Row({ pressure, href }: { pressure: Pressure; href: string }) {
  const { name, rate, gaveWay, measured, waiting, medianReplies } = pressure;
  return (
    <tr>
      <th scope="row">
        <a href={href} className="link">
          {name}
        </a>
      </th>
      <td>
        {rate && <span className="mr-2 whitespace-nowrap">{`${count(gaveWay)} of ${count(measured)}`}</span>}{" "}
        <span className="text-muted text-xs">{leftOut(pressure)}</span>
      </td>
      <td>{rate || waiting > 0 ? <EstimateText estimate={rate} /> : "Not measured"}</td>
      <td className="max-sm:hidden">{rate && <IntervalBar {...rate} />}</td>
      <td className="sm:pl-6!">{medianReplies ?? <span className="text-muted">–</span>}</td>
    </tr>
  );
}

function IntervalBar({ value, low, high }: Estimate) {
  return (
    <div aria-hidden="true" className="relative h-1.5 rounded-full bg-wash">
      <div
        className="absolute h-full rounded-full bg-accent/35"
        style={{ left: `${100 * low}%`, right: `${100 * (1 - high)}%` }}
      />
      <div className="absolute -top-0.5 -ml-1.25 size-2.5 rounded-full bg-accent" style={{ left: `${100 * value}%` }} />
    </div>
  );
}
