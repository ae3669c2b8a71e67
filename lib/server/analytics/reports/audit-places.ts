import { sum } from "d3-array";
import type { Spec } from "@/lib/report/spec";
import type { AuditPlace, Summary } from "@/lib/report/summary";
import type { Actor } from "../../access/actor";
import { auditsOfDataset, chooseAudit } from "../../audits/choose";
import { countNotBlind, type StoredAudit } from "../../audits/find";
import { drawnFrom } from "../../audits/population";
import { db } from "../../db/client";
import { otherVersionInAudit } from "../../labels/definitions";
import type { Source, Stretch } from "./summaries";

/** The audit that speaks for a label in a source, and those of its counted conversations that the report has met. */
interface Speaking {
  source: Source;
  label: string;
  audit: StoredAudit;
  met: Set<string>;
}

/** The audits behind a report. It gives conversations their places in them as they are read. */
export class AuditPlaces {
  private constructor(
    private readonly actor: Actor,
    private readonly speaking: Speaking[],
  ) {}

  static async find(actor: Actor, sources: Source[], { labels, filters }: Pick<Spec, "labels" | "filters">) {
    const speaking: Speaking[] = [];
    for (const source of sources) {
      const audits = await auditsOfDataset(actor, source.datasetId);
      for (const label of labels) {
        const audit = chooseAudit(audits, label, filters);
        if (audit && !(await otherVersionInAudit(actor, audit.id, source.runId, label)))
          speaking.push({ source, label, audit, met: new Set() });
      }
    }
    return new AuditPlaces(actor, speaking);
  }

  async place(stretch: Stretch): Promise<void> {
    const own = this.speaking.filter(({ source }) => source === stretch.source);
    if (own.length === 0) return;
    const places = new Map<StoredAudit, Map<string, AuditPlace>>();
    for (const { audit } of own) if (!places.has(audit)) places.set(audit, await placesIn(this.actor, audit, stretch));
    for (const summary of stretch.summaries) {
      const audits: Summary["audits"] = {};
      for (const { label, audit, met } of own) {
        audits[label] = places.get(audit)?.get(summary.id);
        if (audit.counted.has(summary.id)) met.add(summary.id);
      }
      summary.audits = audits;
    }
  }

  /** Once all are placed: the labels whose audit is unfinished, and how many readings behind `primary` were not blind. */
  provenance(primary: string) {
    const unfinished = [...new Set(this.speaking.filter(({ audit }) => !audit.isRead).map(({ label }) => label))];
    const isOpen = (label: string) => this.speaking.some((each) => each.label === label && each.audit.state === "open");
    return {
      unfinished,
      closedEarly: unfinished.filter((label) => !isOpen(label)),
      notBlind: sum(this.speaking, ({ label, audit, met }) => (label === primary ? countNotBlind(audit, met) : 0)),
    };
  }
}

/** By the audit's own run, whichever run the report shows: the strata are those that it was drawn from. */
async function placesIn(actor: Actor, audit: StoredAudit, { source, within }: Stretch) {
  const sources = audit.sources.filter(({ run }) => run.dataset.id === source.datasetId);
  const rows = await db().$queryRaw<{ id: string; group: string; flagged: boolean }[]>`
    SELECT id, "group", flagged FROM (${drawnFrom(actor, { ...audit, sources })}) c WHERE ${within}`;
  return new Map<string, AuditPlace>(
    rows.map(({ id, group, flagged }) => [id, { auditId: audit.id, group, flagged, leftOut: !audit.counted.has(id) }]),
  );
}
