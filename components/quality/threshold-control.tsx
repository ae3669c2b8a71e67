"use client";

import { useState } from "react";
import { CartesianGrid, Line, LineChart, ReferenceLine, XAxis, YAxis } from "recharts";
import { axisPercent } from "@/components/charts/axes";
import { AXIS, GRID, xTitle, yTitle } from "@/components/charts/style";
import { labelColour } from "@/components/labels/label-colour";
import { useLabelName } from "@/components/labels/labels-provider";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { percent, plural } from "@/lib/display";
import type { LabelQuality } from "@/lib/server/analytics/quality/get";
import { accuracyRows } from "./accuracy-table";
import { type Threshold, ThresholdDialog } from "./threshold-dialog";

const share = (value?: number | null) => (value == null ? "unknown" : percent(value));

interface Props {
  quality: LabelQuality;
  /** Given if the reader may set it. */
  settable?: Threshold;
}

/** Shows what another threshold would have given. */
export function ThresholdControl({ quality: { label, threshold, accuracy }, settable }: Props) {
  const labelName = useLabelName();
  const [previewing, setPreviewing] = useState(false);
  const [tried, setTried] = useState(threshold);
  const [sourceName, setSourceName] = useState<string>();
  const sources = accuracyRows(accuracy);
  const source = sources.find(({ name }) => name === sourceName) ?? sources[0];
  // With no failure among the turns judged, there is nothing to trade off.
  if (!source || sources.every(({ positives }) => positives === 0)) return null;
  // Below the run's threshold nothing was flagged, so triage has judged nothing there.
  const curve = source.curve.filter((point) => source.seesMisses || point.threshold >= threshold);
  const point = curve.find((each) => each.threshold >= tried) ?? curve.at(-1);

  return (
    <div className="space-y-2">
      {sources.length > 1 && (
        <Select
          aria-label={`Compare with: ${labelName(label)}`}
          value={source.name}
          onChange={(event) => setSourceName(event.target.value)}
        >
          {sources.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      )}
      <p className="text-muted text-xs">
        Against {source.name.toLowerCase()}, {plural(source.conversations, "conversation")}. Precision is the solid line
        {source.seesMisses && ", and recall the dashed one"}.
      </p>
      <LineChart
        responsive
        width="100%"
        height={240}
        data={curve}
        margin={{ top: 18, right: 10, bottom: 0, left: 0 }}
        title="Precision and recall at each threshold"
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="threshold"
          type="number"
          domain={[0, 1]}
          ticks={[0, 0.2, 0.4, 0.6, 0.8, 1]}
          height={36}
          label={xTitle("Threshold")}
        />
        <YAxis
          {...AXIS}
          axisLine={false}
          width={56}
          domain={[0, 1]}
          tickFormatter={axisPercent}
          label={yTitle("Precision and recall")}
        />
        <ReferenceLine
          x={threshold}
          stroke="var(--edge)"
          label={{ value: `This run: ${threshold.toFixed(2)}`, position: "top", ...AXIS.tick }}
        />
        <ReferenceLine x={point?.threshold} stroke="var(--ink)" />
        <Line dataKey="precision" stroke={labelColour(label)} strokeWidth={2} dot={false} isAnimationActive={false} />
        <Line
          dataKey="recall"
          stroke={labelColour(label)}
          strokeWidth={2}
          strokeDasharray="4 4"
          dot={false}
          isAnimationActive={false}
        />
      </LineChart>
      <div className="space-y-1 pr-1 pl-12">
        <input
          type="range"
          aria-label={`Threshold to try: ${labelName(label)}`}
          min={0}
          max={1}
          step={0.01}
          value={tried}
          className="w-full accent-accent"
          onChange={(event) => setTried(Number(event.target.value))}
        />
        <p role="status" className="tabular-nums">
          At {point?.threshold.toFixed(2)}, precision would be <b>{share(point?.precision)}</b> and recall{" "}
          <b>{share(point?.recall)}</b>.
        </p>
        {settable && point && point.threshold > 0 && tried !== threshold && (
          <Button onClick={() => setPreviewing(true)}>See what would change</Button>
        )}
      </div>
      {settable && previewing && (
        <ThresholdDialog threshold={settable} first={point?.threshold} onClose={() => setPreviewing(false)} />
      )}
    </div>
  );
}
