import { median } from "d3-array";
import type { PlotPoint } from "@/components/charts/layout";
import { capital } from "@/lib/display";
import type { TrendLine } from "@/lib/server/analytics/trends/counts";
import { isThin } from "@/lib/stats/drift";
import { wilsonShare } from "@/lib/stats/intervals";
import type { Slot } from "@/lib/trend/axis";
import type { Counts } from "@/lib/trend/shift";
import type { Clock } from "./clock";

export interface DrawnStep extends Slot {
  name: string;
  tick: string[];
  conversations: number;
  unfinished: boolean;
}

export interface TrendSpot extends PlotPoint, Counts {
  /** Its place among the steps. */
  step: number;
}

export function drawSteps(slots: Slot[], totals: (Counts & { unfinished: boolean })[], clock: Clock): DrawnStep[] {
  return slots.map((slot, place) => ({
    ...slot,
    name: capital(clock.name(slot)),
    tick: clock.tick(slot),
    conversations: totals[place]?.conversations ?? 0,
    unfinished: totals[place]?.unfinished ?? false,
  }));
}

export function drawLines(lines: TrendLine[], steps: DrawnStep[]) {
  const places = new Map(steps.map(({ start }, place) => [start, place]));
  const usual =
    median(
      lines.flatMap((line) => line.steps),
      ({ conversations }) => conversations,
    ) ?? 0;
  return lines.map(({ name, steps: own }) => ({
    name,
    points: own.map(({ start, conversations, flagged }, place): TrendSpot => {
      const step = places.get(start) as number;
      const { at, unfinished } = steps[step] as DrawnStep;
      const thin = unfinished || isThin(conversations, usual);
      const afterGap = own[place - 1]?.end !== start;
      return {
        ...wilsonShare(flagged / conversations, conversations)(),
        at,
        thin,
        afterGap,
        step,
        conversations,
        flagged,
      };
    }),
  }));
}
