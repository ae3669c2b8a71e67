import { plural } from "@/lib/display";
import type { SingleTeam, TeamComparison, TeamMeasure } from "./teams";

const list = new Intl.ListFormat("en");

export const MIXED_IS: Record<SingleTeam["mixedIs"], string> = {
  lower: "Mixed is better",
  higher: "Mixed is worse",
  unclear: "Too close to call",
};

/** A mix that beats only its weaker model has shown nothing, since the stronger model alone might do the same. */
export function teamVerdict({ singles }: TeamMeasure): string {
  const named = (way: SingleTeam["mixedIs"]) =>
    list.format(singles.filter(({ mixedIs }) => mixedIs === way).map(({ team }) => `${team} alone`));
  const [beaten, beatenBy, level] = [named("lower"), named("higher"), named("unclear")];
  if (!beaten && !beatenBy) return `The mixed team could not be told apart from ${level}. More repeats may show a gap.`;
  if (!beatenBy && !level && singles.length > 1) return "The mixed team did better than every team on one model.";
  const parts = [
    beaten && `did better than ${beaten}`,
    beatenBy && `did worse than ${beatenBy}`,
    level && `could not be told apart from ${level}`,
  ].filter(Boolean);
  const doubt = beaten ? " The gain may come from having a better model on the team, and not from mixing." : "";
  return `The mixed team ${parts.join(", and ")}.${doubt}`;
}

export function seedsCounted({ seeds, seedsLeftOut }: TeamMeasure): string {
  const left = ` Left out: ${plural(seedsLeftOut, "seed")} on which a team's conversation is missing, failed or not classified.`;
  return `Every team played the same ${plural(seeds, "seed")}.${seedsLeftOut > 0 ? left : ""}`;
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
    "Intervals are 95% and paired by seed. The findings allow for the number of comparisons. Flags are not corrected by any audit.",
  ];
}
