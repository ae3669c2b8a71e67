const list = new Intl.ListFormat("en");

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
    mix ? `${list.format(teams)}, alone and mixed` : teams.length > 1 && list.format(teams),
    adversary && `against ${adversary}`,
  ].filter(Boolean);
  return `${scenario}: ${protocols.join(", ")}${details.length > 0 ? ` (${details.join(", ")})` : ""}`;
}
