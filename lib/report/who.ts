import { mean, sum } from "d3-array";
import { clusteredShare } from "@/lib/stats/clusters";
import { NO_VALUE } from "@/lib/transcript/metadata";
import { rateOf, splitBy, splitByPartner, type Unit } from "./units";

const MOST_ROLES = 12;
const MOST_MODELS = 8;

function commonest(groups: Map<string, Unit[]>, most: number) {
  const known = [...groups].filter(([name]) => name !== NO_VALUE);
  const kept = new Set(known.toSorted(([, a], [, b]) => b.length - a.length).slice(0, most));
  return { groups: known.filter((group) => kept.has(group)), omitted: known.length - kept.size };
}

/** Each speaker apart. Together, two agents on one model would have twice the chance of a flag. */
export function bySpeaker(units: Unit[]): Unit[] {
  return units.flatMap(({ summary, speakers, cluster = `conversation ${summary.id}` }) =>
    speakers.map((speaker) => ({ summary, cluster, speakers: [speaker] })),
  );
}

export function byRole(units: Unit[], label: string) {
  const { groups, omitted } = commonest(splitBy(bySpeaker(units), "role"), MOST_ROLES);
  const roles = groups.map(([role, members]) => ({ role, ...rateOf(members, label) }));
  return { roles: roles.sort((a, b) => (b.rate?.value ?? 0) - (a.rate?.value ?? 0)), omitted };
}

/** A cell is the share flagged among agents on the row's model, in conversations with the column's. */
export function byModel(units: Unit[], label: string) {
  const { groups, omitted } = commonest(splitBy(bySpeaker(units), "model"), MOST_MODELS);
  const models = groups.map(([model]) => model);
  const cells = groups.map(([, members]) => {
    const partners = splitByPartner(members);
    return models.map((partner) => rateOf(partners.get(partner) ?? [], label));
  });
  return { models, cells, omitted };
}

export function panelsOf(units: Unit[]) {
  const panels = units.flatMap(({ summary: { id, panel }, cluster = id }) =>
    panel?.rounds ? [{ ...panel, cluster }] : [],
  );
  if (panels.length === 0) return null;
  return {
    conversations: panels.length,
    rounds: sum(panels, (panel) => panel.rounds),
    quiet: clusteredShare(
      panels.map(({ cluster, quietRounds, rounds }) => ({ cluster, hits: quietRounds, total: rounds })),
    ).share(),
    sameModel: mean(panels, (panel) => panel.sameModel) ?? null,
    similarity: mean(panels, (panel) => panel.similarity) ?? null,
  };
}
