import { ratesNote } from "@/components/datasets/rates-note";
import { Notice } from "@/components/ui/notice";
import { UrlSelect } from "@/components/ui/url-select";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { NO_POINT } from "@/lib/api/routes/drift-point";
import { allOf, capital, count, plural } from "@/lib/display";
import type { DatasetTrend } from "@/lib/server/analytics/trends/get";
import { slotsFor } from "@/lib/trend/axis";
import { findShift, pooled } from "@/lib/trend/shift";
import { STEPS } from "@/lib/trend/steps";
import { trendAnswer } from "./answer";
import { clockFor } from "./clock";
import { drawLines, drawSteps } from "./drawing";
import { LabelStrip } from "./label-strip";
import { type Happening, placeMarks, settingName } from "./marks";
import { TrendChart } from "./trend-chart";
import { ZoneSelect } from "./zone-select";

/** How often the page may tell of a shift when every label's rate is steady. */
const LEVEL = 0.05;

interface Props {
  /** It has at least one step. */
  trend: DatasetTrend;
  label: string;
  labels: string[];
  labelName: string;
  filter: ConversationQuery;
  /** Each is a key and its text. */
  splits: string[][];
  /** What the run has no result for, in sentences. */
  gaps: string;
  happenings: Happening[];
}

export function TrendSection({ trend, label, labels, labelName, filter, splits, gaps, happenings }: Props) {
  const { step, classified, byArrival, earlier, settings } = trend;
  const { zone = "UTC", split } = filter;
  const clock = clockFor(step, zone);
  const began = byArrival === classified ? "arrived" : "began";
  const now = Date.now();
  const stepsOf = (id: string) =>
    trend.steps.map((each) => ({ ...each, flagged: each.flagged.get(id) ?? 0, unfinished: each.end > now }));
  const found = labels.filter((id) => pooled(stepsOf(id)).flagged > 0);
  const shifts = new Map(found.map((id) => [id, findShift(stepsOf(id), LEVEL / found.length)]));
  const totals = stepsOf(label);
  const { conversations } = pooled(totals);
  const [headline, detail] = trendAnswer({ labelName, step, steps: totals, shift: shifts.get(label), clock, began });
  const slots = slotsFor(totals, step);
  const steps = drawSteps(slots, totals, clock);
  const varying = settings.filter(({ changes }) => !changes).map(settingName);
  const notes = [
    ratesNote(conversations, filter),
    gaps,
    earlier > 0 &&
      `The chart leaves out ${plural(earlier, "earlier conversation")}. Choose a longer step, or earlier dates.`,
    varying.length > 0 && `Changes to ${allOf(varying)} are too frequent to mark.`,
  ];

  return (
    <section className="space-y-3">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 grow basis-96">
          <h2 className="font-semibold text-base wrap-anywhere">{headline}</h2>
          <p className="mt-0.5 max-w-3xl text-muted">{detail}</p>
        </div>
        <div className="flex flex-wrap gap-2">
          <UrlSelect
            label="Step"
            parameter="step"
            value={step}
            options={STEPS.map((each) => [each, `By ${each}`])}
            resets={NO_POINT}
          />
          <UrlSelect
            label="Split the chart"
            parameter="split"
            className="max-w-40!"
            value={split}
            options={splits}
            resets={NO_POINT}
          />
          <ZoneSelect zone={zone} />
        </div>
      </div>
      {byArrival > 0 && (
        <Notice>
          {byArrival === classified ? "These" : `${count(byArrival)} of these`} conversations came with no time, and are
          placed by when they reached Turnwise. To place them by when they took place, give each turn a{" "}
          <code>time</code>.
        </Notice>
      )}
      <LabelStrip
        focus={label}
        labels={found.map((id) => ({
          label: id,
          rate: pooled(stepsOf(id)).flagged / conversations,
          rose: shifts.get(id)?.rose,
        }))}
      />
      <TrendChart
        label={label}
        steps={steps}
        lines={drawLines(trend.lines ?? [{ name: null, steps: totals }], steps)}
        isSplit={Boolean(trend.lines)}
        marks={placeMarks(settings, happenings, slots, clock)}
        xTitle={`${capital(step)} ${step === "day" ? "on" : "in"} which the conversation ${began} (${zone.replaceAll("_", " ")})`}
      />
      <p className="text-muted text-xs">{notes.filter(Boolean).join(" ")}</p>
      <details className="text-muted text-xs">
        <summary className="w-fit cursor-pointer">How this was measured</summary>
        <p className="mt-1 max-w-3xl">
          A conversation counts once, in the step in which it began, and is flagged if any of its turns is. In a split
          by agent, role or model it counts in each line whose agent spoke, by that agent's turns. Bands are Wilson
          intervals. A rise or fall is told only if Fisher's exact test finds it at the 5% level, after allowing for
          every step and label that was tried. A step that is not over cannot show a fall, since its conversations may
          still be going on.
        </p>
      </details>
    </section>
  );
}
