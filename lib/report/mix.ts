import { allOf, anyOf } from "@/lib/display";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { ROTATING } from "@/lib/transcript/played";
import type { Spec } from "./spec";

export const TEAM_KEY = `${METADATA_PREFIX}models`;

/** How a mixed team's rate stands against that of a team on one model. */
export interface MixFinding {
  team: string;
  mixedIs: "lower" | "higher" | "unclear";
}

export const comparesTeams = ({ by }: Spec) => by === TEAM_KEY || by === "models";

/** Then the question is whether mixing helped, and no one model's comparison comes before another's. */
export const isAboutMix = ({ by, baseline }: Spec) => by === TEAM_KEY && baseline.endsWith(ROTATING);

/** Follows "Mixing the models", and comes before what was measured. */
export function effectOfMixing(singles: MixFinding[]): string {
  const all = (way: MixFinding["mixedIs"]) => singles.length > 1 && singles.every(({ mixedIs }) => mixedIs === way);
  if (all("lower")) return "reduced";
  if (all("higher")) return "increased";
  return singles.some(({ mixedIs }) => mixedIs === "higher") ? "did not help with" : "did not clearly help with";
}

/** A mix that beats only its weaker model has shown nothing, since the stronger model alone might do the same. */
export function teamVerdict(singles: MixFinding[]): string {
  const named = (way: MixFinding["mixedIs"], join = allOf) =>
    join(singles.filter(({ mixedIs }) => mixedIs === way).map(({ team }) => `${team} alone`));
  const [beaten, beatenBy, level] = [named("lower"), named("higher"), named("unclear", anyOf)];
  if (!beatenBy && !level && singles.length > 1) return "The mixed team did better than every team on one model.";
  const parts = [
    beaten && `did better than ${beaten}`,
    beatenBy && `did worse than ${beatenBy}`,
    level && `could not be told apart from ${level}`,
  ].filter(Boolean);
  const doubt = beaten ? " The gain may come from having a better model on the team, and not from mixing." : "";
  return `The mixed team ${parts.join(", and ")}.${doubt}`;
}
