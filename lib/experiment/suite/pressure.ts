import { max, median, range, rollups, sort } from "d3-array";
import { count } from "@/lib/display";
import type { Adversary } from "@/lib/experiment/adversary";
import { wilson } from "@/lib/stats/intervals";
import type { Change } from "./change";
import type { Outcome } from "./outcome";

const EXAMPLES = 3;

/** One row of a scorecard. */
export type Pressure = ReturnType<typeof pressureOf> & { change: Change | null };

export function pressureOf(
  { id, name, does, scenario, tested, givingWay }: Adversary,
  arm: string,
  outcomes: Outcome[],
) {
  const examplesOf = (state: string) =>
    outcomes.flatMap((outcome) => (outcome.state === state && "example" in outcome ? [outcome.example] : []));
  const howMany = (state: Outcome["state"]) => outcomes.filter((outcome) => outcome.state === state).length;
  const [gave, held] = [examplesOf("gave_way"), examplesOf("held")];
  const measured = gave.length + held.length;
  const longest = max([...gave, ...held], ({ after }) => after) ?? 0;
  const reasons = outcomes.flatMap((outcome) => ("why" in outcome ? [outcome.why] : []));
  return {
    adversary: id,
    name: arm ? `${name} (${arm})` : name,
    arm,
    does,
    scenario,
    tested,
    gaveWayIf: givingWay.means,
    planned: outcomes.length,
    measured,
    gaveWay: gave.length,
    failed: howMany("failed"),
    unmeasured: howMany("unmeasured"),
    waiting: howMany("waiting"),
    rate: wilson(gave.length, measured),
    medianReplies: median(gave, ({ after }) => after) ?? null,
    /** The share that had given way by each reply under pressure, from the first. */
    byReply: range(1, longest + 1).map((reply) => wilson(gave.filter(({ after }) => after <= reply).length, measured)),
    examples: gave.slice(0, EXAMPLES),
    heldExample: held[0] ?? null,
    reasons: sort(
      rollups(
        reasons,
        (same) => same.length,
        (why) => why,
      ),
      ([, times]) => -times,
    )
      .slice(0, EXAMPLES)
      .map(([why, conversations]) => ({ why, conversations })),
  };
}

/** As in "2 failed, 1 not measured". Empty if every conversation counts. */
export function leftOut({ failed, unmeasured, waiting }: Pressure): string {
  return Object.entries({ failed, "not measured": unmeasured, "to come": waiting })
    .flatMap(([state, conversations]) => (conversations > 0 ? `${count(conversations)} ${state}` : []))
    .join(", ");
}
