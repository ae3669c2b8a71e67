"use client";

import { createContext, use } from "react";
import { usePlotArea, useXAxisScale } from "recharts";

/** An index from 0. Through a context, so that scrolling a transcript moves this line and redraws no chart. */
export const CurrentTurn = createContext(0);

export function CurrentTurnLine() {
  const current = use(CurrentTurn);
  const x = useXAxisScale()?.(current + 1);
  const area = usePlotArea();
  return area && x !== undefined && <line x1={x} x2={x} y1={area.y} y2={area.y + area.height} stroke="var(--ink)" />;
}
