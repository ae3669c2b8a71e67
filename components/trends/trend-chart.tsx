"use client";

import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { type DrawnLine, rounded, scaleShares } from "@/components/charts/layout";
import { lineStyle } from "@/components/charts/line-style";
import { Plot } from "@/components/charts/plot";
import { lineFilter, Points, type Spot } from "@/components/charts/points";
import { useLabelName } from "@/components/labels/labels-provider";
import { useUrlState } from "@/components/ui/url-state";
import { NO_POINT } from "@/lib/api/routes/drift-point";
import { clip, count, percent, plural } from "@/lib/display";
import type { DrawnStep, TrendSpot } from "./drawing";
import type { Mark } from "./marks";
import { MarkList, Overlays } from "./overlays";
import { StepRows } from "./step-rows";

interface Props {
  label: string;
  steps: DrawnStep[];
  lines: { name: string | null; points: TrendSpot[] }[];
  isSplit: boolean;
  marks: Mark[];
  xTitle: string;
}

export function TrendChart({ label, steps, lines: all, isSplit, marks, xTitle }: Props) {
  const url = useUrlState();
  const search = useSearchParams();
  const labelName = useLabelName()(label);
  const [shownPlace, setShownPlace] = useState<number>();

  const lines = all.map(
    (line, place): DrawnLine<TrendSpot> => ({
      ...line,
      title: isSplit ? (line.name ?? "All others") : labelName,
      style: lineStyle(label, place),
    }),
  );
  const stepOf = (point: TrendSpot) => steps[point.step] as DrawnStep;
  const filterOf = ({ line, point }: Pick<Spot<TrendSpot>, "line" | "point">) => {
    const during = [stepOf(point).start, stepOf(point).end].map((time) => new Date(time).toISOString()).join("/");
    return { ...NO_POINT, label, during, ...(isSplit && lineFilter(line, lines)) };
  };
  const spots = lines.flatMap((line) =>
    line.points.map((point) => ({
      line,
      point,
      text: describeSpot(line.title, point, stepOf(point)),
      chosen: Object.entries(filterOf({ line, point })).every(([key, value]) => search.get(key) === (value ?? null)),
    })),
  );
  const shown = spots[shownPlace ?? -1] ?? spots.find(({ chosen }) => chosen);

  const length = (steps.at(-1)?.at ?? 0) + 0.5;
  const layout = { ...scaleShares(spots.map(({ point }) => point)), x: (at: number) => rounded((100 * at) / length) };
  const hints = [
    "Choose a point to see its turns. The bars count each step's conversations.",
    steps.some(({ unfinished }) => unfinished) && "A hatched step is not over yet.",
    spots.some(({ point }) => point.thin && !stepOf(point).unfinished) && "Hollow points rest on few conversations.",
    steps.some(({ afterBreak }) => afterBreak) && "Two slashes stand for a long time with no conversations.",
  ];

  return (
    <div className="space-y-3 pt-3">
      <Plot
        lines={lines}
        layout={layout}
        yTitle="Conversations flagged"
        unnamed={!isSplit}
        below={<StepRows steps={steps} x={layout.x} xTitle={xTitle} />}
      >
        <Overlays steps={steps} marks={marks} x={layout.x} />
        <Points
          name={`${labelName} over time`}
          spots={spots}
          layout={layout}
          small={length > 60}
          shown={shown}
          onShow={setShownPlace}
          onPick={(spot) => url.set(filterOf(spot))}
        />
      </Plot>
      <p className={`min-h-12 text-xs sm:min-h-8 lg:min-h-4 ${shown ? "" : "text-muted"}`}>
        {shown?.text ?? hints.filter(Boolean).join(" ")}
      </p>
      <MarkList marks={marks} />
    </div>
  );
}

function describeSpot(title: string, { value, low, high, flagged, conversations }: TrendSpot, step: DrawnStep): string {
  const share = `${percent(value)} (${percent(low)} to ${percent(high)})`;
  return `${step.name}${step.unfinished ? ", so far" : ""}. ${clip(title, 60)}: ${share}. ${count(flagged)} of ${plural(conversations, "conversation")} flagged.`;
}
