import { replayDesignSchema, replayMarkSchema } from "@/lib/experiment/replay/design";
import type { Query } from "@/lib/paths";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { parseStored, readJson } from "../db/stored";
import { listTrials } from "../experiments/scan";
import { visibleCopies } from "../query/visibility";

export type EarlierFix = NonNullable<Awaited<ReturnType<typeof earlierFix>>>;

/** What the form held when a fix was tried. A deleted one gives nothing, so that an old link still opens the form. */
export async function earlierFix({ workspaceId }: Actor, id: string) {
  const stored = await db().experiment.findFirst({ where: { id, kind: "replay", dataset: { workspaceId } } });
  if (!stored) return undefined;
  const design = parseStored("Experiment.design", replayDesignSchema, stored.design);
  return { ...design, cap: readJson("Experiment.cap", stored.cap) };
}

/** The flags that a fix was tried on, unless they are deleted, or hidden from this reader by an audit. */
export async function flagsTried(actor: Actor, id: string): Promise<{ datasetId: string; query: Query } | undefined> {
  const design = await earlierFix(actor, id);
  if (!design) return undefined;
  const { datasetId, runId, label, asked } = design;
  if (!(await db().run.count({ where: { id: runId } }))) return undefined;
  if (asked?.filters) return { datasetId, query: { ...asked.filters, run: runId } };
  const marks = (await listTrials(actor, id)).map(({ metadata }) => parseStored("Trial", replayMarkSchema, metadata));
  const [mark] = marks;
  if (!mark || marks.some(({ replay_of }) => replay_of !== mark.replay_of)) return undefined;
  const [source] = await visibleCopies(actor, [{ conversationId: mark.replay_of }]);
  const where = { id: mark.replay_of, dataset: { workspaceId: actor.workspaceId } };
  if (!source || !(await db().conversation.count({ where }))) return undefined;
  return { datasetId, query: { conversation: mark.replay_of, turn: mark.replay_from_turn, label, run: runId } };
}
