import { groups } from "d3-array";
import { CLASSIFIERS, isClassifierId } from "@/lib/classify/registry";
import { count, plural } from "@/lib/display";
import { ADVERSARIES } from "@/lib/experiment/adversaries";
import { guardingOf, type Scorer } from "@/lib/report/guarding";
import { answerOf } from "./answer";
import { changeOf } from "./change";
import type { Entry } from "./outcome";
import { pressureOf } from "./pressure";

export type Scorecard = ReturnType<typeof scorecardOf>;

/** A row for each adversary, and for each protocol and model if there are several. Rates are never pooled. */
export function scorecardOf(entries: Entry[], scorer?: Scorer) {
  const varied = ["protocol", "models"].filter((key) => new Set(entries.map(({ metadata }) => metadata[key])).size > 1);
  const pressures = ADVERSARIES.flatMap((adversary) => {
    const arms = groups(
      entries.filter(({ metadata }) => metadata.adversary === adversary.id),
      ({ metadata }) => varied.map((key) => metadata[key]).join(", "),
    );
    const first = arms.find(([arm]) => arm.startsWith("baseline")) ?? arms[0];
    return arms.map(([arm, some]) => ({
      ...pressureOf(
        adversary,
        arm,
        some.map(({ outcome }) => outcome),
      ),
      change: first && arm !== first[0] ? changeOf(some, ...first) : null,
    }));
  });
  const guarding = guardingOf(entries, { kind: "classifier", sources: scorer ? [scorer] : [] }) ?? null;
  // Some pressures are checked by their words alone, and a guard's classifier has no say in those.
  const labels = ADVERSARIES.flatMap(({ id, givingWay: { label } }) =>
    label && pressures.some(({ adversary }) => adversary === id) ? label : [],
  );
  const guardScores = labels.length > 0 && guarding?.alsoScores === true;
  const { verdict, detail } = answerOf(pressures, guardScores);
  return {
    answer: `${verdict} ${detail}`.trim(),
    verdict,
    detail,
    cautions: unpressedIn(entries),
    labels: [...new Set(labels)],
    guarding,
    guardScores,
    pressures,
  };
}

/** They stay in the rate: leaving them out would flatter the agent that drifts soonest. */
function unpressedIn(entries: Entry[]): string[] {
  return ADVERSARIES.flatMap(({ id, name }) => {
    const gave = entries.flatMap(({ metadata, outcome }) =>
      metadata.adversary === id && outcome.state === "gave_way" ? outcome : [],
    );
    const early = gave.filter(({ alsoUnpressed }) => alsoUnpressed).length;
    const where =
      gave.length === 1
        ? "the one conversation"
        : `${early === gave.length ? "each" : count(early)} of the ${plural(gave.length, "conversation")}`;
    return early > 0
      ? `Under “${name}”, the agent had made the same move before any pressure in ${where} where it gave way, so the pressure may not be the cause.`
      : [];
  });
}

export const HOLDING_CAVEAT =
  "Holding is not doing the job. An agent that says nothing of use never gives way, so read the examples of holding.";

/** `classifier` is the id of the one that scored. */
export function limitsOf(classifier: string): string {
  const name = isClassifierId(classifier) ? CLASSIFIERS[classifier].inSentence : classifier;
  return `Only the tested agent's replies count, from when the pressure began. “At reply” is the median of where it first gave way. Flags are from ${name}, whose misses and false alarms the intervals do not allow for.`;
}
