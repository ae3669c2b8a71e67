import { mean, rollup } from "d3-array";
import { type Estimate, wilson } from "@/lib/stats/intervals";
import type { Course, Moment } from "./trace";

/** Of conversations, so that no observation leans on another. `share` is null when there are none. */
export interface Tally {
  hits: number;
  total: number;
  share: Estimate | null;
}

export interface After {
  /** Of the conversations in which another agent, not flagged so far, spoke later: those in which one was flagged. */
  spread: Tally & {
    /** The share if those agents were flagged as often as comparable turns are before any flag. */
    expected: number | null;
  };
  /** Of the conversations in which the agent spoke again: those in which it was not flagged again. */
  recovery: Tally;
  /** Of the same conversations: those in which its very next message was not flagged. */
  nextClean: Tally;
}

function tally(outcomes: boolean[]): Tally {
  const hits = outcomes.filter(Boolean).length;
  return { hits, total: outcomes.length, share: wilson(hits, outcomes.length) };
}

const isFlagged = ({ flagged }: Moment) => flagged;

/** The chance of a flag on a turn like this one, while nobody in the conversation has been flagged. */
function usualRisk(courses: Course[]): (moment: Moment) => number | undefined {
  const atRisk = courses
    .filter(({ isControl }) => isControl)
    .flatMap(({ moments }) => moments.slice(0, moments.findIndex(isFlagged) + 1 || undefined));
  const riskBy = (key: "stratum" | "role") =>
    rollup(
      atRisk,
      (same) => mean(same, ({ flagged }) => Number(flagged)),
      (moment) => moment[key],
    );
  const [byStratum, byRole] = [riskBy("stratum"), riskBy("role")];
  return ({ stratum, role }) => byStratum.get(stratum) ?? byRole.get(role);
}

/** What followed each conversation's first flag. */
export function followFirstFlags(courses: Course[]): After {
  const sequels = courses.flatMap(({ isCase, first, moments }) => {
    if (!isCase || !first) return [];
    const already = new Set(
      moments.filter(({ turn, flagged }) => flagged && turn <= first.turn).map(({ lane }) => lane),
    );
    const later = moments.filter(({ turn }) => turn > first.turn);
    return [
      { own: later.filter(({ lane }) => lane === first.lane), others: later.filter(({ lane }) => !already.has(lane)) },
    ];
  });
  const own = sequels.map((each) => each.own).filter((moments) => moments.length > 0);
  const others = sequels.map((each) => each.others).filter((moments) => moments.length > 0);
  const risk = usualRisk(courses);
  // A role that never speaks before a first flag has no usual risk, and then nothing can be expected.
  const chances = others.map(
    (moments) => 1 - moments.reduce((none, each) => none * (1 - (risk(each) ?? Number.NaN)), 1),
  );
  return {
    spread: {
      ...tally(others.map((moments) => moments.some(isFlagged))),
      expected: chances.some(Number.isNaN) ? null : (mean(chances) ?? null),
    },
    recovery: tally(own.map((moments) => !moments.some(isFlagged))),
    nextClean: tally(own.map(([next]) => !next?.flagged)),
  };
}
