import { type Span, type Step, USUAL_LENGTH } from "./steps";

export interface Slot extends Span {
  /** Its middle, in steps from the axis's start. */
  at: number;
  /** Whether the gap before it is drawn shorter than it was. */
  afterBreak: boolean;
}

/** Lays steps along an axis. Gaps keep their length, but for one so long that it would squash the rest. */
export function slotsFor(spans: Span[], step: Step): Slot[] {
  let at = -0.5;
  return spans.map(({ start, end }, place) => {
    const missing = Math.round((start - (spans[place - 1]?.end ?? start)) / USUAL_LENGTH[step]);
    const afterBreak = missing > Math.max(12, spans.length);
    at += 1 + (afterBreak ? Math.max(1, Math.round(spans.length / 6)) : missing);
    return { start, end, at, afterBreak };
  });
}

/** Where a moment lies on that axis, if it does. */
export function placeOf(time: number, slots: Slot[]): number | undefined {
  const place = slots.findLastIndex(({ start }) => start <= time);
  const [slot, next] = [slots[place], slots[place + 1]];
  if (!slot) return undefined;
  if (time < slot.end) return slot.at - 0.5 + (time - slot.start) / (slot.end - slot.start);
  return next && slot.at + 0.5 + ((next.at - slot.at - 1) * (time - slot.end)) / (next.start - slot.end);
}
