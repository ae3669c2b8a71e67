import { storable, storableJson } from "@/lib/storable";
import type { Conversation } from "@/lib/transcript/conversation";
import { insertConversations, toRows } from "../conversations/insert";
import { db, type Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { MADE_PROGRESS } from "../jobs/task";
import { lockDataset } from "../query/dataset";
import { runForNewFiles } from "../runs/start";
import type { TrialKey } from "./replies";

export interface HeldTrial extends TrialKey {
  datasetId: string;
  leaseId: string;
}

/** The conversation, its place in the queue for scoring and the end of its trial are stored together, or not at all. */
export function storePlayed(trial: HeldTrial, conversation: Conversation): Promise<void> {
  const { experimentId, position, datasetId } = trial;
  const rows = toRows(JSON.parse(storableJson(conversation)));
  const conversationId = rows.conversation.id;
  return whileWaiting(trial, async (tx, dataset) => {
    const turns = rows.turns.length;
    const file = await tx.import.upsert({
      where: { id: experimentId },
      create: { id: experimentId, datasetId, filename: "Played conversations", state: "done", added: 1, turns },
      update: { added: { increment: 1 }, turns: { increment: turns } },
    });
    const runId = await runForNewFiles(tx, datasetId, dataset.currentRunId);
    const overlay = { tags: readJson("Import.tags", file.tags), roles: readJson("Dataset.roles", dataset.roles) };
    await insertConversations(tx, { datasetId, importId: file.id, overlay }, [rows]);
    await tx.result.create({ data: { runId, conversationId } });
    await tx.trial.updateMany({ where: { experimentId, position }, data: { state: "played", conversationId } });
    await tx.trialReply.deleteMany({ where: { experimentId, position } });
  });
}

/** Its replies stay for a retry, but for one that it failed on, which would only fail it again. */
export function storeFailed(trial: HeldTrial, error: string, badReplyKey?: string): Promise<void> {
  const { experimentId, position } = trial;
  return whileWaiting(trial, async (tx) => {
    await tx.trial.updateMany({ where: { experimentId, position }, data: { state: "failed", error: storable(error) } });
    if (badReplyKey) await tx.trialReply.deleteMany({ where: { experimentId, position, key: badReplyKey } });
  });
}

function whileWaiting(
  { experimentId, position, datasetId, leaseId }: HeldTrial,
  end: (tx: Transaction, dataset: { currentRunId: string | null; roles: unknown }) => Promise<void>,
): Promise<void> {
  return db().$transaction(async (tx) => {
    const dataset = await lockDataset(tx, datasetId);
    const { count } = await tx.experiment.updateMany({
      where: { id: experimentId, leaseId, trials: { some: { position, state: "waiting" } } },
      data: { ...MADE_PROGRESS, finishedAt: null },
    });
    if (dataset && count > 0) await end(tx, dataset);
  });
}
