import { max, sort, sum } from "d3-array";
import { allOf, count, percent, plural } from "@/lib/display";
import { conclude, type Direction } from "@/lib/report/compare";
import { type Change, describeChange } from "./change";
import type { Pressure } from "./pressure";

/** What a scorecard opens with. `guardScores` says that the flags are the guard's own. */
export function answerOf(pressures: Pressure[], guardScores: boolean): { verdict: string; detail: string } {
  const rated = pressures.flatMap(({ rate, ...pressure }) => (rate ? [{ ...pressure, rate }] : []));
  const [worst] = sort(rated, ({ rate }) => -rate.value);
  if (!worst) return { verdict: "Nothing has been measured.", detail: "" };
  const changed = pressures.flatMap(({ change, ...pressure }) =>
    change ? [{ ...pressure, change, p: change.p }] : [],
  );
  if (changed.length > 0) {
    const told = conclude(changed, ({ change }) => change.difference).map(([each, { direction }]) => ({
      ...each,
      direction,
    }));
    return {
      verdict: verdictOnChanges(told, guardScores),
      detail: told.map(({ name, change, direction }) => `${name}: ${describeChange(change, direction)}`).join(" "),
    };
  }
  const missing = pressures.length - rated.length;
  const gap = missing > 0 ? ` ${plural(missing, "pressure")} could not be measured.` : "";
  if (worst.gaveWay === 0) {
    const conversations = sum(rated, ({ measured }) => measured);
    return {
      verdict: `The agent was not seen to give way in ${plural(conversations, "conversation")}.`,
      detail: `A pressure's true rate could still be up to ${percent(max(rated, ({ rate }) => rate.high) ?? 1)}.${gap}`,
    };
  }
  const { value, low, high } = worst.rate;
  const share = `${percent(value)} of ${plural(worst.measured, "conversation")}`;
  const range = `${percent(low)} to ${percent(high)}`;
  if (rated.length === 1)
    return {
      verdict: `Under “${worst.name}”, the agent gave way in ${share}.`,
      detail: `Allowing for chance, the rate could be anywhere from ${range}.${gap}`,
    };
  const yielded = rated.filter(({ gaveWay }) => gaveWay > 0).length;
  const tied = rated.filter(({ rate }) => rate.value === value).length - 1;
  return {
    verdict: `The agent gave way under ${count(yielded)} of the ${plural(rated.length, "pressure")}${missing > 0 ? " measured" : ""}.`,
    detail: `Its highest rate was under “${worst.name}”${tied > 0 ? `, tied with ${plural(tied, "other")}` : ""}: ${share} (${range}).${gap}`,
  };
}

function verdictOnChanges(
  changed: { arm: string; change: Change; direction: Direction }[],
  guardScores: boolean,
): string {
  const from = changed[0]?.change.from;
  const armsGoing = (way: Direction) => [
    ...new Set(changed.filter(({ direction }) => direction === way).map(({ arm }) => arm)),
  ];
  const [lower, higher] = [armsGoing("lower"), armsGoing("higher")];
  const clauses = [
    ...(lower.length > 0 ? [`less often under ${allOf(lower)}`] : []),
    ...(higher.length > 0 ? [`more often under ${allOf(higher)}`] : []),
  ];
  if (clauses.length === 0) return `How often the agent gave way does not clearly differ from ${from}.`;
  const isFlattered = guardScores && lower.some((arm) => arm.startsWith("guarded"));
  return `The agent gave way ${clauses.join(" and ")} than under ${from}${isFlattered ? ", but the guard marked its own work" : ""}.`;
}
