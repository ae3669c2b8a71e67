import { DAY_MS, HOUR_MS } from "@/lib/duration";
import { inZone, offsetAt } from "@/lib/transcript/period";

export const STEPS = ["hour", "day", "week"] as const;

export type Step = (typeof STEPS)[number];

/** In milliseconds. `end` is the first moment after it. */
export interface Span {
  start: number;
  end: number;
}

/** A change of the clocks makes a step longer or shorter than this. */
export const USUAL_LENGTH: Record<Step, number> = { hour: HOUR_MS, day: DAY_MS, week: 7 * DAY_MS };
const A_MONDAY = Date.UTC(1970, 0, 5);

const remainder = (value: number, size: number) => ((value % size) + size) % size;

export function startOfStep(time: number, step: Step, zone: string): number {
  const onClock = (moment: number) => moment + offsetAt(moment, zone);
  const sinceStart = (moment: number) => remainder(onClock(moment) - A_MONDAY, USUAL_LENGTH[step]);
  if (step !== "hour") return inZone(onClock(time) - sinceStart(time), zone);
  // An hour that the clocks repeat is two steps. The second pass is for clocks that move by half an hour.
  const start = time - sinceStart(time);
  return start - sinceStart(start);
}

/** The latest `most` steps that overlap some spans. Both lists are in order of time. */
export function stepsOver(spans: Span[], step: Step, zone: string, most: number): Span[] {
  const steps: Span[] = [];
  for (const span of spans.toReversed()) {
    let time = Math.min(span.end, steps.at(-1)?.start ?? span.end) - 1;
    while (time >= span.start && steps.length < most) {
      const start = startOfStep(time, step, zone);
      const follows = steps.at(-1)?.start === time + 1;
      steps.push({ start, end: follows ? time + 1 : startOfStep(start + 1.5 * USUAL_LENGTH[step], step, zone) });
      time = start - 1;
    }
  }
  return steps.reverse();
}

/** With fewer conversations than this in a step, a line only leaps between 0% and 100%. */
const FEWEST_IN_STEP = 5;

/** It goes by the days that have conversations, so that one stray date changes nothing. */
export function sensibleStep(days: number, conversations: number): Step {
  const fills = (steps: number) => conversations / steps >= FEWEST_IN_STEP;
  if (days <= 2 || (days <= 4 && fills(24 * days))) return "hour";
  return days <= 21 || (days <= 120 && fills(days)) ? "day" : "week";
}
