import { max, nice, ticks } from "d3-array";
import { clip, percent, points } from "@/lib/display";
import { type Contrast, type Finding, NEGLIGIBLE } from "@/lib/report/contrasts";
import { nameIn } from "@/lib/report/definitions";
import { CHART_WIDTH, ChartFrame, Spot } from "./chart-frame";
import type { View } from "./parts";

const [LEFT, RIGHT, TOP, STEP] = [16, CHART_WIDTH - 16, 28, 48];

const LOOKS: Record<Finding, [words: string, colour: string]> = {
  better: ["better", "var(--good)"],
  worse: ["worse", "var(--danger)"],
  same: ["about the same", "var(--muted)"],
  flat: ["no sign of a difference", "var(--muted)"],
  early: ["could be chance", "var(--muted)"],
};

/** Each group's distance from the baseline, which is the line in the middle. */
export function DifferenceChart({ view, contrasts }: { view: View; contrasts: Contrast[] }) {
  const { data, linkTo, chartTools } = view;
  const furthest = max(contrasts, ({ gap }) => Math.max(-gap.low, gap.high)) ?? 0;
  const [, reach] = nice(0, Math.max(NEGLIGIBLE, furthest), 3);
  const x = (gap: number) => LEFT + ((gap + reach) / (2 * reach)) * (RIGHT - LEFT);
  const bottom = TOP + contrasts.length * STEP;
  const title = `${nameIn(data, data.spec.primary)}, against ${data.spec.baseline}`;
  return (
    <ChartFrame title={title} height={bottom + 38} tools={chartTools}>
      {ticks(-reach, reach, 6).map((tick) => (
        <text key={tick} x={x(tick)} y={bottom + 14} textAnchor="middle">
          {points(tick)}
        </text>
      ))}
      <text y={bottom + 32}>← less often</text>
      <text x={x(0)} y={bottom + 32} textAnchor="middle">
        Points, with 95% range
      </text>
      <text x={CHART_WIDTH} y={bottom + 32} textAnchor="end">
        more often →
      </text>
      {contrasts.map(({ row, from, to, gap, finding }, place) => {
        const [top, [words, colour]] = [TOP + place * STEP, LOOKS[finding]];
        const [y, isSure] = [top + 32, finding === "better" || finding === "worse"];
        return (
          <g key={row.group}>
            <text y={top + 14} fill="var(--ink)" fontWeight={600}>
              {clip(row.group, 20)}
              <tspan dx={6} fill="var(--muted)" fontWeight={400}>{`n = ${row.conversations}`}</tspan>
            </text>
            <text x={CHART_WIDTH} y={top + 14} textAnchor="end" fill={colour}>
              {`${points(gap.value)}, ${words}`}
            </text>
            <rect x={LEFT} y={y - 10} width={RIGHT - LEFT} height={20} rx={4} fill="var(--wash)" />
            <path d={`M${x(0)} ${y - 12}v24`} stroke="var(--ink)" />
            <g stroke={colour} strokeWidth={2.5} strokeLinecap="round">
              <path d={`M${x(gap.low)} ${y}H${x(gap.high)}`} />
              <circle cx={x(gap.value)} cy={y} r={4.5} fill={isSure ? colour : "var(--page)"} />
            </g>
            <Spot
              href={row.flagged > 0 ? linkTo?.({ group: row.group }) : undefined}
              text={`${row.group}: ${percent(to)} against ${percent(from)}, ${points(gap.value)} points (${points(gap.low)} to ${points(gap.high)})`}
              x={0}
              y={top}
              width={CHART_WIDTH}
              height={STEP}
            />
          </g>
        );
      })}
    </ChartFrame>
  );
}
