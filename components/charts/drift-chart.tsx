"use client";

import { max } from "d3-array";
import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { useLabelName } from "@/components/labels/labels-provider";
import { Section } from "@/components/ui/section";
import { UrlSelect } from "@/components/ui/url-select";
import { useUrlState } from "@/components/ui/url-state";
import { NO_POINT } from "@/lib/api/routes/drift-point";
import type { DriftLine } from "@/lib/server/analytics/drift/get";
import type { OwnTurnPoint } from "@/lib/stats/own-turns";
import { type DrawnDriftLine, DriftPlot, layOutDrift } from "./drift-plot";
import { describePoint } from "./drift-words";
import { lineStyle } from "./line-style";
import { lineFilter, Points, type Spot } from "./points";

const VIEWS = [
  ["", "At each turn"],
  ["by", "Drifted by turn N"],
];

interface Props {
  label: string;
  lines: DriftLine[];
  split: string;
  /** Each is a key and its text. */
  splits: string[][];
}

export function DriftChart({ label, lines: all, split, splits }: Props) {
  const url = useUrlState();
  const search = useSearchParams();
  const labelName = useLabelName()(label);
  const [shownPlace, setShownPlace] = useState<number>();
  const cumulative = search.get("drift") === "by";

  const lines = all.map(
    ({ name, remaining, each, by }, place): DrawnDriftLine => ({
      name,
      title: name ?? "All others",
      style: lineStyle(label, place),
      points: cumulative ? by : each,
      remaining,
    }),
  );
  const filterOf = ({ line, point: { from, to } }: Pick<Spot<OwnTurnPoint>, "line" | "point">) => ({
    ...NO_POINT,
    label,
    ownTurn: from === to ? `${to}` : `${from}-${to}`,
    ...lineFilter(line, lines),
  });
  const spots = lines.flatMap((line) =>
    line.points.map((point) => ({
      line,
      point,
      text: describePoint(line.title, point, cumulative),
      chosen: Object.entries(filterOf({ line, point })).every(([key, value]) => search.get(key) === (value ?? null)),
    })),
  );
  const shown = spots[shownPlace ?? -1] ?? spots.find(({ chosen }) => chosen);
  const pick = (spot: Spot<OwnTurnPoint>) => {
    url.set(filterOf(spot));
    if (spot.point.flagged > 0) document.getElementById("conversations")?.scrollIntoView({ behavior: "smooth" });
  };

  const layout = layOutDrift(lines);
  const yTitle = cumulative ? "Conversations flagged so far" : "Messages flagged";
  const hints = [
    "Choose a point to see its turns.",
    !cumulative && spots.some(({ point }) => point.to > point.from) && "Turns with few messages are pooled.",
    cumulative && "A conversation that ends counts only up to its last turn.",
    spots.some(({ point }) => point.thin) && "Hollow points rest on fewer than 10 conversations.",
    (max(lines, ({ remaining }) => remaining[0]) ?? 0) < 10 && "So few conversations can show only a hint.",
  ];

  return (
    <Section
      id="drift"
      title="Drift over turns"
      note={`${labelName} ${cumulative ? "at least once by" : "at"} each of an agent's own turns, with 95% bands.`}
      actions={
        <div className="flex flex-wrap gap-2">
          <UrlSelect label="Drift to show" parameter="drift" value={cumulative ? "by" : ""} options={VIEWS} />
          <UrlSelect
            label="Split the chart"
            parameter="split"
            className="max-w-44"
            value={split}
            options={splits}
            resets={NO_POINT}
          />
        </div>
      }
    >
      {spots.length === 0 ? (
        <p className="text-muted">No classified message matches the filter. Remove a filter to see the chart.</p>
      ) : (
        <>
          <DriftPlot lines={lines} layout={layout} yTitle={yTitle}>
            <Points
              name={`${labelName}: ${yTitle.toLowerCase()}`}
              spots={spots}
              layout={layout}
              shown={shown}
              onShow={setShownPlace}
              onPick={pick}
            />
          </DriftPlot>
          <p className={`min-h-8 text-xs ${shown ? "" : "text-muted"}`}>
            {shown?.text ?? hints.filter(Boolean).join(" ")}
          </p>
        </>
      )}
    </Section>
  );
}
