import { allOf } from "@/lib/display";

interface Comparison {
  scenario: string;
  protocols: string[];
  /** Their names, without the team that `mix` adds. */
  teams: string[];
  mix?: boolean;
  adversary?: string;
}

/** What a comparison is called if its author gives it no name. */
export function comparisonName({ scenario, protocols, teams, mix, adversary }: Comparison): string {
  const details = [
    mix ? `${allOf(teams)}, alone and mixed` : teams.length > 1 && allOf(teams),
    adversary && `against ${adversary}`,
  ].filter(Boolean);
  return `${scenario}: ${protocols.join(", ")}${details.length > 0 ? ` (${details.join(", ")})` : ""}`;
}
