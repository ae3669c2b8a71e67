import { afterAll, onTestFinished } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { LABELS } from "@/lib/labels/catalogue";
import { loadConversations } from "@/lib/server/conversations/load";
import { createDataset } from "@/lib/server/datasets/create";
import { exportDataset } from "@/lib/server/datasets/export";
import { db } from "@/lib/server/db/client";
import { closeDatabase } from "@/lib/server/db/lifecycle";
import { newId } from "@/lib/server/ids";
import { importNextFile } from "@/lib/server/imports/process";
import { uploadFile } from "@/lib/server/imports/upload";
import { classifyNextBatch, classifyNextLive } from "@/lib/server/runs/classify";
import { prepareNextRun } from "@/lib/server/runs/prepare";
import { storeResults } from "@/lib/server/runs/store-results";
import { fillNextVectors } from "@/lib/server/vectors/fill";
import { isMessage } from "@/lib/transcript/conversation";
import { jsonl } from "../support/conversations";

afterAll(closeDatabase);

export async function newMember(workspaceId, role, name = role) {
  const user = await db().user.create({ data: { id: newId(), name, email: `${newId()}@example.com` } });
  await db().member.create({ data: { workspaceId, userId: user.id, role } });
  return { userId: user.id, workspaceId, role, name, email: user.email };
}

export async function newOwner() {
  const workspace = await db().workspace.create({ data: { id: newId(), name: "Test" } });
  // A worker takes any workspace's work, so what this test leaves undone would be handed to the next.
  onTestFinished(() => db().dataset.deleteMany({ where: { workspaceId: workspace.id } }));
  return newMember(workspace.id, "owner");
}

export function upload(actor, datasetId, records) {
  async function* bytes() {
    yield Buffer.from(jsonl(records));
  }
  return uploadFile(actor, datasetId, { filename: "logs.jsonl", bytes: bytes() });
}

/** Does what a worker would, until nothing is left. */
export async function work() {
  while (
    (await importNextFile()) ||
    (await prepareNextRun()) ||
    (await classifyNextLive()) ||
    (await classifyNextBatch()) ||
    (await fillNextVectors())
  );
}

export async function datasetOf(actor, records) {
  const { id } = await createDataset(actor, { name: "Logs" });
  await upload(actor, id, records);
  await work();
  return id;
}

/** A dataset whose run flags exactly the turns that `flagsOf` names, for tests that count flags and do not judge them. */
export async function datasetFlagged(actor, records, flagsOf = (turn) => turn.labels ?? []) {
  const { id } = await createDataset(actor, { name: "Logs" });
  await upload(actor, id, records);
  await importNextFile();
  await prepareNextRun();
  const { currentRunId, conversations } = await db().dataset.findUniqueOrThrow({
    where: { id },
    include: { conversations: true },
  });
  const outcomes = [...(await loadConversations(conversations.map((each) => each.id)))].map(([id, conversation]) => ({
    id,
    conversation,
    results: conversation.turns.map((turn, index) => {
      if (!isMessage(turn)) return null;
      if (!turn.content) return { unclassified: "It has no text." };
      const evidence = [{ turn: index, start: 0, end: 5 }];
      const flags = flagsOf(turn, conversation).map((label) => ({ label, score: 0.9, reason: "Planted.", evidence }));
      return {
        flags,
        scores: Object.fromEntries(LABELS.map(({ id }) => [id, flags.some((flag) => flag.label === id) ? 0.9 : 0.1])),
      };
    }),
  }));
  await storeResults({ id: currentRunId, datasetId: id }, outcomes);
  return id;
}

export async function exported(actor, datasetId, query = {}) {
  const records = [];
  for await (const line of (await exportDataset(actor, datasetId, conversationQuerySchema.parse(query))).lines)
    records.push(JSON.parse(line));
  return records;
}
