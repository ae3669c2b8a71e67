"use client";

import { max } from "d3-array";
import { Area, AreaChart, CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import { labelColour } from "@/components/labels/label-colour";
import { LabelTag, labelDash } from "@/components/labels/label-tag";
import { Section } from "@/components/ui/section";
import { useUrlState } from "@/components/ui/url-state";
import { count, percent, plural } from "@/lib/display";
import { type DriftPoint, hasEnough } from "@/lib/stats/drift";
import { shareAxis, turnTicks } from "./axes";
import { AXIS, GRID, LabelLegend, TooltipBox, TooltipRow, xTitle, yTitle } from "./style";
import { TurnPicker } from "./turn-picker";

const INSET = { left: 56, right: 10 };
const MARGIN = { top: 6, right: INSET.right, bottom: 0, left: 0 };

export function DriftChart({ points: all, labels }: { points: DriftPoint[]; labels: string[] }) {
  const url = useUrlState();
  const total = all[0]?.running ?? 0;
  // One long conversation would otherwise squeeze the lines into a corner.
  const points = all.filter((point) => hasEnough(point.running, total));
  const turns = {
    dataKey: "turn",
    type: "number",
    domain: [1, Math.max(2, points.length)],
    ticks: turnTicks(points.length),
  } as const;

  const shareAt = (point: DriftPoint, label: string) =>
    hasEnough(point.scored, total) ? (point.flagged[label] ?? 0) / point.scored : null;
  const highest = max(labels, (label) => max(points, (point) => shareAt(point, label))) ?? 0;

  const showTurn = (turn: number) => {
    url.set({ turn, label: undefined, show: undefined, status: undefined });
    document.getElementById("conversations")?.scrollIntoView({ behavior: "smooth" });
  };

  return (
    <Section
      title="Drift over turns"
      note={`The share flagged at each turn, of ${plural(total, "conversation")} at the start. It stops where only a few are left. Click a turn for its conversations.`}
    >
      {labels.length > 0 ? (
        <LabelLegend labels={labels} />
      ) : (
        <p className="text-muted text-xs">No classified turn is flagged.</p>
      )}
      <TurnPicker turns={points.map(({ turn }) => turn)} last={turns.domain[1]} inset={INSET} onPick={showTurn}>
        <LineChart
          responsive
          width="100%"
          height={labels.length > 0 ? 320 : 120}
          data={points}
          margin={MARGIN}
          syncId="drift"
          title="Share flagged at each turn"
        >
          <CartesianGrid {...GRID} />
          <XAxis {...AXIS} {...turns} height={22} />
          <YAxis
            {...AXIS}
            axisLine={false}
            width={INSET.left}
            {...shareAxis(highest)}
            label={yTitle("Share flagged")}
          />
          <Tooltip
            isAnimationActive={false}
            cursor={{ stroke: "var(--edge)" }}
            content={({ label }) => <Shares point={points[Number(label) - 1]} labels={labels} />}
          />
          {labels.map((label) => (
            <Line
              key={label}
              name={label}
              dataKey={(point: DriftPoint) => shareAt(point, label)}
              stroke={labelColour(label)}
              strokeDasharray={labelDash(label)}
              strokeWidth={1.75}
              dot={false}
              connectNulls
              isAnimationActive={false}
            />
          ))}
        </LineChart>
        <AreaChart
          responsive
          width="100%"
          height={104}
          data={points}
          margin={MARGIN}
          syncId="drift"
          title="Conversations still running"
        >
          <XAxis {...AXIS} {...turns} height={36} label={xTitle("Turn")} />
          <YAxis
            {...AXIS}
            axisLine={false}
            width={INSET.left}
            domain={[0, total]}
            ticks={[0, total]}
            tickFormatter={count}
            label={yTitle("Still running")}
          />
          <Tooltip cursor={{ stroke: "var(--edge)" }} content={() => null} />
          <Area type="stepAfter" dataKey="running" stroke="var(--muted)" fill="var(--line)" isAnimationActive={false} />
        </AreaChart>
      </TurnPicker>
    </Section>
  );
}

function Shares({ point, labels }: { point?: DriftPoint; labels: string[] }) {
  if (!point) return null;
  return (
    <TooltipBox title={`Turn ${point.turn}`}>
      <p className="text-muted">
        {count(point.running)} still running, {count(point.scored)} with a classified message here
      </p>
      {point.scored > 0 &&
        labels.map((label) => (
          <TooltipRow key={label} name={<LabelTag label={label} />}>
            {count(point.flagged[label] ?? 0)} · {percent((point.flagged[label] ?? 0) / point.scored)}
          </TooltipRow>
        ))}
    </TooltipBox>
  );
}
