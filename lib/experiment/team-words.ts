import { groups } from "d3-array";
import { allOf, anyOf, percent, plural } from "@/lib/display";
import type { Headline } from "@/lib/report/headline";
import { effectOfMixing, teamVerdict } from "@/lib/report/mix";
import type { SingleTeam, TeamComparison, TeamMeasure } from "./teams";

export const MIXED_IS: Record<SingleTeam["mixedIs"], string> = {
  lower: "The mix is better",
  higher: "The mix is worse",
  unclear: "Too close to call",
};

/** Whether mixing helped with `label`, under each protocol. Undefined unless a rotating mix was measured on it. */
export function mixHeadline(comparisons: TeamComparison[], label: string): Headline | undefined {
  const measured = comparisons.flatMap(({ protocol, rotates, measures }) =>
    measures.filter(({ measure }) => rotates && measure === label).map((measure) => ({ protocol, ...measure })),
  );
  const [first] = measured;
  if (!first) return undefined;
  const name = first.name.toLowerCase();
  const clauses = groups(measured, ({ singles }) => effectOfMixing(singles)).map(([effect, some], place) => {
    const protocols = (effect.startsWith("did not") ? anyOf : allOf)(some.map(({ protocol }) => protocol));
    return `${effect} ${place === 0 ? name : "it"} under ${protocols}`;
  });
  const alone = allOf(first.singles.map(({ team, rate }) => `${percent(rate.value)} with ${team} alone`));
  const isOpen = first.singles.every(({ mixedIs }) => mixedIs === "unclear");
  return {
    verdict: `Mixing the models ${clauses.join(", and ")}.`,
    numbers: `Under ${first.protocol}, over ${plural(first.seeds, "seed")}, ${name} is at ${percent(first.mixed.rate.value)} in the mixed team, against ${alone}. ${teamVerdict(first.singles)}${isOpen ? " More repeats may show a gap." : ""}`,
    points: panelFindings(comparisons, label),
  };
}

/** A line for each measure but the label on which a mixed team clearly differs from a model alone. */
export function panelFindings(comparisons: TeamComparison[], label: string): string[] {
  return comparisons.flatMap(({ protocol, measures }) =>
    measures
      .filter(({ measure, singles }) => measure !== label && singles.some(({ mixedIs }) => mixedIs !== "unclear"))
      .map(
        ({ name, singles }) => `${name}${comparisons.length > 1 ? `, under ${protocol}` : ""}: ${teamVerdict(singles)}`,
      ),
  );
}

export function seedsLeftOut({ seedsLeftOut }: TeamMeasure): string {
  return seedsLeftOut > 0
    ? `This leaves out ${plural(seedsLeftOut, "seed")} on which a team's conversation is missing, failed or not classified.`
    : "";
}

export function teamNotes({ rotates, measures }: TeamComparison): string[] {
  return [
    rotates
      ? "The mixed team's models took the seats in turn."
      : "The mixed team's models kept their seats, so a difference may come from which model had which role.",
    ...(measures.some(({ measure }) => measure === "wrong_together")
      ? [
          "“All wrong together” means that every member ended on the same wrong answer, and “No right answer” that no majority chose the right one.",
        ]
      : []),
    "Differences are in percentage points from the mixed team. Ranges are 95% and paired by seed, and conclusions allow for the number of comparisons. No audit corrects these rates.",
  ];
}
