import { type Example, type Place, type SavedExample, toExample } from "@/lib/report/example";
import type { Actor } from "../../access/actor";
import { getConversation } from "../../conversations/get";
import { db } from "../../db/client";
import { notFound } from "../../errors";
import { statusesOf } from "../../query/rulings";
import { visibleCopies } from "../../query/visibility";
import type { Source } from "./summaries";

export async function copyExample(actor: Actor, { datasetId, runId }: Source, place: Place): Promise<Example> {
  const { conversation, results } = await getConversation(actor, datasetId, place.conversationId, runId);
  const example = toExample(place.conversationId, conversation, results, place);
  if (!example) throw notFound("flag");
  return example;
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
