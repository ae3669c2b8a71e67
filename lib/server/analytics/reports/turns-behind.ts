import { isSameTurn, standingFlags } from "@/lib/report/example";
import { Kinds } from "@/lib/report/kinds";
import { flagsBehind, type Mark } from "@/lib/report/marks";
import { outcomeNamer } from "@/lib/report/outcome";
import { toUnit } from "@/lib/report/units";
import type { Actor } from "../../access/actor";
import { sql } from "../../db/client";
import { copyExample } from "./examples";
import { findVersion, type SavedVersion } from "./find";
import { type SourcedSummary, scanSummaries } from "./summaries";

const PAGE_SIZE = 20;

/** The flagged turns behind one mark of a report, from the runs and conversations that it froze, highest score first. */
export async function turnsBehind(
  actor: Actor,
  reportId: string,
  mark: Mark,
  { version, page }: { version?: number; page: number },
) {
  const report = await findVersion(actor, reportId, version);
  const { strongest, total } = await strongestBehind(actor, report, mark, page * PAGE_SIZE);
  const rows = [];
  for (const { summary, best, turns } of strongest.slice((page - 1) * PAGE_SIZE)) {
    const example = await copyExample(actor, summary.source, { conversationId: summary.id, ...best });
    const pinned = report.examples.some((each) => each.pinned && isSameTurn(each, example));
    const rejected = !standingFlags(summary).includes(best);
    rows.push({ example: { ...example, group: mark.group, pinned }, source: summary.source, turns, rejected });
  }
  const { title, number, data } = report;
  return { title, version: number, spec: data.spec, rows, total, page, pages: Math.ceil(total / PAGE_SIZE) };
}

async function strongestBehind(actor: Actor, report: SavedVersion, mark: Mark, most: number) {
  const { spec } = report.data;
  const label = mark.label ?? spec.primary;
  // An outcome's name depends on how all the conversations ended, flagged or not.
  const outcomeOf = outcomeNamer(mark.outcome === undefined ? [] : await kindsIn(actor, report, label), spec.outcome);
  const flagged = { label, where: sql`${label} = ANY(r."flaggedLabels")` };
  let strongest: ReturnType<typeof flagsBehind<SourcedSummary>> = [];
  let total = 0;
  for await (const { summaries } of scanSummaries(actor, report.sources, spec, flagged)) {
    const found = flagsBehind(summaries, spec, mark, outcomeOf);
    total += found.length;
    strongest = [...strongest, ...found].sort((a, b) => b.best.score - a.best.score).slice(0, most);
  }
  return { strongest, total };
}

async function kindsIn(actor: Actor, { sources, data }: SavedVersion, label: string) {
  const kinds = new Kinds();
  for await (const { summaries } of scanSummaries(actor, sources, data.spec, { label }))
    for (const summary of summaries) kinds.add(toUnit(summary));
  return kinds.list();
}
