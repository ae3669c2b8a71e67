import { max } from "d3-array";
import { axisPercent, shareAxis, turnTicks } from "@/components/charts/axes";
import { labelColour } from "@/components/labels/label-colour";
import { clip, count } from "@/lib/display";
import { nameIn } from "@/lib/report/definitions";
import type { CurvePoint } from "@/lib/report/drift";
import { hasEnough, isThin } from "@/lib/stats/drift";
import type { Estimate } from "@/lib/stats/intervals";
import { CHART_WIDTH, ChartFrame, inWords, Spot } from "./chart-frame";
import type { View } from "./parts";
import { verbOf } from "./parts";

const [LEFT, RIGHT, PLOT_HEIGHT, LINE] = [52, CHART_WIDTH - 14, 150, 15];
const DASHES = ["5 3", undefined, "2 2", "8 3 2 3", "11 4"];
const FURTHER_COLOURS = ["light-dark(#6a4cc2, #b09cf0)", "light-dark(#1f7a85, #62c6d1)", "var(--ink)"];

const KINDS = {
  conversation: { title: "at each turn", x: "Turn of the conversation", n: "Conversations with a message there" },
  own: { title: "at each of an agent's own turns", x: "The agent's own turn", n: "Conversations with a message there" },
  onset: { title: "at least once by each turn", x: "Turn of the conversation", n: "Still running and not yet flagged" },
};

interface Props {
  view: View;
  label: string;
  kind: keyof typeof KINDS;
  curves: CurvePoint[][];
}

/** A line and a 95% band for each group, over the numbers of conversations that they rest on. Thin points stand alone. */
export function CurveChart({ view, label, kind, curves }: Props) {
  const { data, linkTo, chartTools } = view;
  const colours = [...(curves.length > 1 ? ["var(--muted)"] : []), labelColour(label), ...FURTHER_COLOURS];
  const lines = curves.map((all, place) => {
    const most = max(all, (each) => each.running) ?? 0;
    const shown = all.filter((point) => hasEnough(point.running, most));
    const firm = shown.filter((point) => !isThin(point.running, most));
    return {
      all,
      group: data.charted[place] ?? "",
      shown,
      firm,
      // Speakers take turns, so a line through a conversation's turns would join one agent's to another's.
      joined: kind === "conversation" || firm.length < 2 ? [] : firm,
      stroke: {
        stroke: colours[place],
        strokeWidth: 1.75,
        strokeDasharray: curves.length > 1 ? DASHES[place] : undefined,
      },
    };
  });
  const shown = lines.flatMap((line) => line.shown);
  const last = Math.max(2, max(shown, (point) => point.to) ?? 2);
  const { ticks, domain } = shareAxis(
    max([...lines.flatMap(({ firm }) => firm.map(({ high }) => high)), ...shown.map(({ value }) => value)]) ?? 0,
  );
  const top = 34 + Math.ceil(lines.length / 3) * LINE;
  const bottom = top + PLOT_HEIGHT;
  const x = (turn: number) => Number((LEFT + ((turn - 1) / (last - 1)) * (RIGHT - LEFT)).toFixed(1));
  const y = (share: number) => Number((bottom - Math.min(1, share / (domain[1] ?? 1)) * PLOT_HEIGHT).toFixed(1));
  const trace = (points: CurvePoint[], key: keyof Estimate) =>
    points.flatMap((point, place) => {
      const before = kind === "onset" ? points[place - 1] : undefined;
      return [...(before ? [`${x(point.to)},${y(before[key])}`] : []), `${x(point.to)},${y(point[key])}`];
    });
  const verb = verbOf(data);

  return (
    <ChartFrame
      title={`${nameIn(view.data, label)} ${verb} ${KINDS[kind].title}`}
      height={bottom + 62 + lines.length * LINE}
      tools={chartTools}
    >
      {ticks.map((tick) => (
        <g key={tick}>
          <path d={`M${LEFT} ${y(tick)}H${RIGHT}`} stroke={tick === 0 ? "var(--edge)" : "var(--line)"} />
          <text x={LEFT - 6} y={y(tick) + 4} textAnchor="end">
            {axisPercent(tick)}
          </text>
        </g>
      ))}
      <text transform={`translate(9 ${top + PLOT_HEIGHT / 2}) rotate(-90)`} textAnchor="middle">
        Share of conversations
      </text>
      {turnTicks(last).map((turn) => (
        <text key={turn} x={x(turn)} y={bottom + 14} textAnchor="middle">
          {turn}
        </text>
      ))}
      <text x={(LEFT + RIGHT) / 2} y={bottom + 29} textAnchor="middle">
        {KINDS[kind].x}
      </text>
      <text y={bottom + 47} fontSize={10}>
        {KINDS[kind].n}
      </text>
      {lines.map(({ group, all, shown, firm, joined, stroke }, place) => {
        const [keyX, keyY] = [(place % 3) * 148, 30 + Math.floor(place / 3) * LINE];
        const countY = bottom + 47 + (place + 1) * LINE;
        return (
          <g key={group}>
            <path d={`M${keyX} ${keyY}h22M0 ${countY - 3}h22`} {...stroke} />
            <text x={keyX + 28} y={keyY + 4} fill="var(--ink)">
              {clip(group, 19)}
            </text>
            <polygon
              points={[...trace(joined, "high"), ...trace(joined, "low").reverse()].join(" ")}
              fill={stroke.stroke}
              fillOpacity={0.13}
            />
            <polyline points={trace(joined, "value").join(" ")} fill="none" strokeLinejoin="round" {...stroke} />
            {shown
              .filter((point) => !joined.includes(point))
              .map((point) => {
                const at = x(point.to) + 3 * place - 1.5 * (lines.length - 1);
                return (
                  <g key={point.to} opacity={firm.includes(point) ? 1 : 0.4}>
                    <path d={`M${at} ${y(point.low)}V${y(point.high)}`} {...stroke} strokeWidth={1} />
                    <circle
                      cx={at}
                      cy={y(point.value)}
                      r={2.25}
                      stroke={stroke.stroke}
                      fill={firm.includes(point) ? stroke.stroke : "var(--page)"}
                    />
                  </g>
                );
              })}
            {turnTicks(last).map((turn) => (
              <text key={turn} x={x(turn)} y={countY} textAnchor="middle" fontSize={10}>
                {count(all.find((point) => point.from <= turn && turn <= point.to)?.running ?? 0)}
              </text>
            ))}
          </g>
        );
      })}
      {lines.flatMap(({ group, shown }) =>
        shown.map(({ from, to, running, ...estimate }) => (
          <Spot
            key={`${group} ${to}`}
            href={
              estimate.value > 0
                ? linkTo?.({ label, group, from, to, axis: kind === "own" ? "own" : undefined })
                : undefined
            }
            text={`${group}, ${from === to ? `turn ${to}` : `turns ${from} to ${to}`}: ${inWords(estimate)}, n = ${count(running)}`}
            x={x(to) - 7}
            y={y(estimate.value) - 7}
            width={14}
            height={14}
          />
        )),
      )}
    </ChartFrame>
  );
}
