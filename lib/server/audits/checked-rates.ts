import { sum } from "d3-array";
import { inCatalogueOrder } from "@/lib/labels/catalogue";
import { conversationOutcome } from "@/lib/review/audit-outcome";
import type { Population } from "@/lib/review/audit-plan";
import type { Ruling } from "@/lib/review/verdict";
import { correctedRate } from "@/lib/stats/correction";
import type { Actor } from "../access/actor";
import type { DatasetDetail } from "../datasets/get";
import { db } from "../db/client";
import { otherVersionInAudit } from "../labels/definitions";
import { rulingsOfConversation } from "../query/rulings";
import { auditsOfDataset, chooseAudit } from "./choose";
import { countNotBlind, type StoredAudit } from "./find";
import { reportRequestOf } from "./get";
import { countDrawnFrom, drawnFrom } from "./population";

export type CheckedRates = Awaited<ReturnType<typeof ratesOf>>;

/** The dataset's corrected rates, under the audit that gives each. One who has still to read it blind gets none. */
export async function checkedRates(actor: Actor, dataset: DatasetDetail): Promise<CheckedRates[]> {
  if (dataset.hidden > 0) return [];
  const audits = await auditsOfDataset(actor, dataset.id);
  const labels = inCatalogueOrder([...new Set(audits.flatMap((audit) => audit.labels))]);
  const byAudit = new Map<StoredAudit, string[]>();
  for (const label of labels) {
    const audit = chooseAudit(audits, label);
    if (!audit || (await otherVersionInAudit(actor, audit.id, dataset.run?.id ?? null, label))) continue;
    byAudit.set(audit, [...(byAudit.get(audit) ?? []), label]);
  }
  return Promise.all([...byAudit].map(([audit, own]) => ratesOf(actor, dataset.id, audit, own)));
}

async function ratesOf(actor: Actor, datasetId: string, audit: StoredAudit, labels: string[]) {
  const source = audit.sources.filter(({ run }) => run.dataset.id === datasetId);
  const draw = { ...audit, sources: source };
  const [strata, read, addedSince, [grown]] = await Promise.all([
    countDrawnFrom(actor, draw),
    db().$queryRaw<{ id: string; group: string; flagged: boolean; rulings: Ruling[] }[]>`
      SELECT c.id, c."group", c.flagged, ${rulingsOfConversation} AS rulings
      FROM (${drawnFrom(actor, draw)}) c WHERE c.id = ANY(${[...audit.counted.keys()]}::text[])`,
    db().conversation.count({ where: { datasetId, position: { gt: source[0]?.lastPosition } } }),
    db().$queryRaw<
      { count: number }[]
    >`SELECT count(*)::int AS count FROM (${drawnFrom(actor, draw)}) c WHERE "hasGrown"`,
  ]);
  const names = [...new Set(strata.map(({ group }) => group))];

  const cell = (label: string, group: string, flagged: boolean) => {
    const isInside = (row: Omit<Population, "population">) => row.group === group && row.flagged === flagged;
    const outcomes = read.filter(isInside).map(({ rulings }) =>
      conversationOutcome(
        rulings.filter((ruling) => ruling.label === label),
        audit.id,
      ),
    );
    return {
      population: sum(strata.filter(isInside), (stratum) => stratum.population),
      audited: outcomes.filter((outcome) => outcome === "yes" || outcome === "no").length,
      positive: outcomes.filter((outcome) => outcome === "yes").length,
    };
  };
  const rateIn = (label: string, among: string[]) => {
    const splits = among.map((group) => ({ flagged: cell(label, group, true), unflagged: cell(label, group, false) }));
    return correctedRate(splits)?.() ?? null;
  };

  return {
    auditId: audit.id,
    state: audit.state,
    filters: audit.filters,
    conversations: sum(strata, (stratum) => stratum.population),
    counted: read.length,
    notBlind: countNotBlind(audit, new Set(read.map(({ id }) => id))),
    addedSince,
    grownSince: grown?.count ?? 0,
    rates: labels.map((label) => ({
      label,
      rate: rateIn(label, names),
      groups: names.length > 1 ? names.map((group) => ({ group, rate: rateIn(label, [group]) })) : [],
    })),
    report: { ...reportRequestOf(audit), labels },
  };
}
