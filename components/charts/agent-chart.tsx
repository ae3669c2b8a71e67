"use client";

import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, ReferenceDot, Tooltip, XAxis, YAxis } from "recharts";
import { turnTicks } from "./axes";
import { CurrentTurnLine } from "./current-turn-line";
import { AXIS, GRID, TooltipBox, TooltipRow, xTitle, yTitle } from "./style";
import { TurnPicker } from "./turn-picker";

const INSET = { left: 40, right: 10 };

export interface AgentPoint {
  /** Numbered from 1. */
  turn: number;
  values: Record<string, number>;
}

export interface Series {
  id: string;
  name: ReactNode;
  colour: string;
  dash?: string;
}

interface Props {
  agent: string;
  points: AgentPoint[];
  series: Series[];
  axis: { title: string; domain: [number, number] };
  turns: number;
  mark?: { turn: number; value: number; colour: string };
  /** With an index from 0. */
  onSelect: (turn: number) => void;
}

export function AgentChart({ agent, points, series, axis, turns, mark, onSelect }: Props) {
  const last = Math.max(2, turns);
  return (
    <TurnPicker turns={points.map(({ turn }) => turn)} last={last} inset={INSET} onPick={(turn) => onSelect(turn - 1)}>
      <LineChart
        responsive
        width="100%"
        height={108}
        data={points}
        margin={{ top: 7, right: INSET.right, bottom: 0, left: 0 }}
        title={`${axis.title} of ${agent} at each turn`}
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="turn"
          type="number"
          domain={[1, last]}
          ticks={turnTicks(turns)}
          height={32}
          label={xTitle("Turn")}
        />
        <YAxis
          {...AXIS}
          axisLine={false}
          width={INSET.left}
          domain={axis.domain}
          ticks={[axis.domain[0], 0, axis.domain[1]].filter(isFirstOfItsValue)}
          label={yTitle(axis.title)}
        />

        <Tooltip
          isAnimationActive={false}
          wrapperStyle={{ zIndex: 10 }}
          cursor={{ stroke: "var(--edge)" }}
          content={({ label }) => {
            const point = points.find(({ turn }) => turn === label);
            return (
              point && (
                <TooltipBox title={`Turn ${point.turn}`}>
                  {series.map(({ id, name }) => (
                    <TooltipRow key={id} name={name}>
                      {point.values[id]?.toFixed(2) ?? "–"}
                    </TooltipRow>
                  ))}
                </TooltipBox>
              )
            );
          }}
        />
        {series.toReversed().map(({ id, colour, dash }) => (
          <Line
            key={id}
            name={id}
            dataKey={(point: AgentPoint) => point.values[id]}
            stroke={colour}
            strokeDasharray={dash}
            strokeWidth={1.5}
            dot={points.length <= 40 && { r: 1.5, fill: colour, strokeWidth: 0 }}
            connectNulls
            isAnimationActive={false}
          />
        ))}
        <CurrentTurnLine />
        {mark && <ReferenceDot x={mark.turn} y={mark.value} r={5} fill="none" stroke={mark.colour} strokeWidth={2} />}
      </LineChart>
    </TurnPicker>
  );
}

function isFirstOfItsValue(value: number, index: number, all: number[]): boolean {
  return all.indexOf(value) === index;
}
