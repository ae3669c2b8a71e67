import {
  type Example,
  isSameTurn,
  type Place,
  type SavedExample,
  standingFlags,
  toExample,
} from "@/lib/report/example";
import { flagsBehind, type Mark } from "@/lib/report/marks";
import type { Actor } from "../../access/actor";
import { getConversation } from "../../conversations/get";
import { db, sql } from "../../db/client";
import { notFound } from "../../errors";
import { statusesOf } from "../../query/rulings";
import { visibleCopies } from "../../query/visibility";
import { findVersion } from "./find";
import { loadSummaries, type Source } from "./summaries";

const PAGE_SIZE = 20;

export async function copyExample(actor: Actor, { datasetId, runId }: Source, place: Place): Promise<Example> {
  const { conversation, results } = await getConversation(actor, datasetId, place.conversationId, runId);
  const example = toExample(place.conversationId, conversation, results, place);
  if (!example) throw notFound("flag");
  return example;
}

/** The flagged turns behind one mark of a report, from the runs and conversations that it froze. */
export async function turnsBehind(
  actor: Actor,
  reportId: string,
  mark: Mark,
  { version, page }: { version?: number; page: number },
) {
  const report = await findVersion(actor, reportId, version);
  const { spec } = report.data;
  const label = mark.label ?? spec.primary;
  // An outcome's name depends on how all the conversations ended, flagged or not.
  const where = mark.outcome === undefined ? sql`${label} = ANY(r."flaggedLabels")` : undefined;
  const found = flagsBehind(await loadSummaries(actor, report.sources, spec, { label, where }), spec, mark);
  const rows = [];
  for (const { summary, best, turns } of found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)) {
    const example = await copyExample(actor, summary.source, { conversationId: summary.id, ...best });
    const pinned = report.examples.some((each) => each.pinned && isSameTurn(each, example));
    const rejected = !standingFlags(summary).includes(best);
    rows.push({ example: { ...example, group: mark.group, pinned }, source: summary.source, turns, rejected });
  }
  return {
    title: report.title,
    version: report.number,
    spec,
    rows,
    total: found.length,
    page,
    pages: Math.ceil(found.length / PAGE_SIZE),
  };
}

/** What a reader sees of a version's examples. Verdicts are read now, since one may have come after it was saved. */
export async function shownExamples(actor: Actor | null, examples: SavedExample[]): Promise<Example[]> {
  const visible = await visibleCopies(
    actor,
    examples.filter((example) => !example.removed),
  );
  const statuses = await statusesOf(visible);
  return visible.flatMap((example, place) => {
    const status = statuses[place] ?? example.status ?? "unreviewed";
    return status === "rejected" ? [] : { ...example, status };
  });
}

/** Where each of a report's examples came from, by conversation, if it is still there. */
export async function exampleSources({ workspaceId }: Actor, examples: Example[], sources: Source[]) {
  const found = await db().conversation.findMany({
    where: { id: { in: examples.map((example) => example.conversationId) }, dataset: { workspaceId } },
    select: { id: true, datasetId: true },
  });
  return Object.fromEntries(
    found.map(({ id, datasetId }) => [id, sources.find((source) => source.datasetId === datasetId)]),
  );
}
