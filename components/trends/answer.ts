import { percent, plural } from "@/lib/display";
import { type Counts, pooled, type Shift } from "@/lib/trend/shift";
import type { Span, Step } from "@/lib/trend/steps";
import type { Clock } from "./clock";

interface Facts {
  labelName: string;
  step: Step;
  steps: (Span & Counts)[];
  shift?: Shift;
  clock: Clock;
  began: "began" | "arrived";
}

const rateOf = ({ flagged, conversations }: Counts, digits = 0) => percent(flagged / conversations, digits);

/** The page's answer, and what it rests on. There is at least one step. */
export function trendAnswer({
  labelName,
  step,
  steps,
  shift,
  clock,
  began,
}: Facts): [headline: string, detail: string] {
  const spanAt = (place: number) => steps[place] as Span;
  if (shift) {
    const { since, at, before, after, rose } = shift;
    const digits = Number(rateOf(before) === rateOf(after));
    return [
      `${labelName} has ${rose ? "risen" : "fallen"} from ${rateOf(before, digits)} to ${rateOf(after, digits)} of conversations since ${clock.name(spanAt(at))}.`,
      `That compares ${plural(after.conversations, "conversation")} since then with the ${plural(before.conversations, "conversation")} before, back to ${clock.name(spanAt(since))}. Chance would not explain the difference.`,
    ];
  }
  const all = pooled(steps);
  const share = all.flagged > 0 ? rateOf(all) : "none";
  const overall = `${labelName} is flagged in ${share} of ${plural(all.conversations, "conversation")}`;
  if (steps.length === 1) {
    return [`${overall}.`, `All ${began} ${clock.during(spanAt(0))}. A trend needs more than one ${step}.`];
  }
  const extent = `They run from ${clock.name(spanAt(0))} to ${clock.name(spanAt(steps.length - 1))}.`;
  if (all.flagged === 0) return [`${overall}.`, extent];
  return [
    `${overall}, with no clear rise or fall.`,
    `${extent} The wider the bands, the larger a change could go unseen.`,
  ];
}
