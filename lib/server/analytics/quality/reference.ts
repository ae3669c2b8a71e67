import { compareWithReference, wasLabelledFor } from "@/lib/evaluate/compare";
import { type Judged, tradeOff } from "@/lib/evaluate/trade-off";
import type { Turn } from "@/lib/transcript/conversation";
import type { Actor } from "../../access/actor";
import { db } from "../../db/client";
import { readJson } from "../../db/stored";
import { type RunScope, scoresToFilter } from "../../query/visibility";

/** Reference labels are compared on a sample of at most this many conversations. */
const REFERENCE_SAMPLE = 2000;
const AT_ONCE = 100;

/** A file that has reference labels on any turn is taken to be fully labelled. No turn's text is read. */
export async function againstReference(actor: Actor, scope: RunScope, labels: string[]) {
  const sample = await drawSample(actor, scope);
  const judged = new Map(labels.map((label) => [label, [] as Judged[]]));
  for (let start = 0; start < sample.length; start += AT_ONCE) {
    for (const row of await labelsAndResults(scope, sample.slice(start, start + AT_ONCE))) {
      const results = readJson("Result.turns", row.results) ?? [];
      for (const [label, list] of judged)
        list.push({ turns: compareWithReference(row, results, label).turns, weight: 1, stratum: 0 });
    }
  }
  return (label: string) => {
    const conversations = judged.get(label) ?? [];
    const positives = conversations.flatMap(({ turns }) => turns.filter((turn) => turn.positive)).length;
    return sample.length > 0 && wasLabelledFor(label, positives) ? tradeOff(conversations, { complete: true }) : null;
  };
}

/** Ids in the order of import. */
async function drawSample(actor: Actor, scope: RunScope): Promise<string[]> {
  const imports = await db().import.findMany({
    where: { datasetId: scope.datasetId, labelled: true },
    select: { id: true },
  });
  if (imports.length === 0) return [];
  const rows = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT c.id, c.position FROM ${scoresToFilter(actor, scope)}
      WHERE r.state = 'classified' AND c."importId" = ANY(${imports.map(({ id }) => id)}::text[])
      ORDER BY c.fingerprint LIMIT ${REFERENCE_SAMPLE}
    ) sample ORDER BY position`;
  return rows.map(({ id }) => id);
}

/** OFFSET 0 keeps it to one look-up for each conversation. */
function labelsAndResults({ runId }: RunScope, ids: string[]) {
  return db().$queryRaw<{ results: unknown; turns: Pick<Turn, "kind" | "labels" | "unsure">[] }[]>`
    SELECT r.turns AS results, (
      SELECT coalesce(json_strip_nulls(json_agg(json_build_object('kind', kind, 'labels', labels, 'unsure', unsure) ORDER BY index)), '[]')
      FROM "Turn" WHERE "conversationId" = drawn.id) AS turns
    FROM unnest(${ids}::text[]) WITH ORDINALITY drawn(id, place),
      LATERAL (SELECT turns FROM "Result" WHERE "runId" = ${runId} AND "conversationId" = drawn.id OFFSET 0) r
    ORDER BY drawn.place`;
}
